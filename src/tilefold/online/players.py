"""Who a player is: tokens that only their devices know, a sign-in code, and a nickname."""

import hashlib
import secrets
import unicodedata

import regex

from tilefold.core.errors import MalformedError

TOKEN = r"^[A-Za-z0-9_-]{32,128}$"
MAX_NICKNAME = 24
MAX_TITLE = 60
PUBLIC_ID_LENGTH = 12
SIGN_IN_CODE_LENGTH = 20
# Crockford's base 32, which has no two signs that look alike. Twenty of them hold 100 bits.
_CODE_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")

# Letters and symbols that Unicode defines as an empty space or a stand-in: the blank Braille
# pattern, the half fill space, the object replacement, two blank hieroglyphs and the null notehead.
_BLANK = r"\u2800\u303f\ufffc\U00013441\U00013442\U0001d159"
_UNSEEN = r"\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Co}"
_HIDDEN = f"[{_UNSEEN}{_BLANK}]"
# Some invisible characters are part of ordinary spelling: joiners in Arabic and Indic scripts and
# between emoji, and the mark that asks for an emoji's colour form.
_JOINING = r"[\u0600-\u0dff&&[\p{L}\p{M}]]"
_EMOJI = r"\p{Extended_Pictographic}"
_NEEDED = (
    rf"(?<={_JOINING})[\u200c\u200d](?={_JOINING})"
    rf"|(?<={_EMOJI}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?={_EMOJI})"
    rf"|(?<={_EMOJI})\ufe0f"
)
_DISGUISE = regex.compile(rf"(?!{_NEEDED}){_HIDDEN}", regex.VERSION1)
# A taller stack of marks than any script needs would spill over the rows around it.
_STACK = regex.compile(r"(\p{M}{4})\p{M}+")
# What takes up one place: a flag, an emoji of up to four parts, or any other character but a mark.
# Unicode's grapheme clusters will not do, since one of those can be any number of letters wide.
_EMOJI_PART = rf"{_EMOJI}[\ufe0f\p{{Emoji_Modifier}}]?"
_CHARACTER = regex.compile(
    rf"\p{{Regional_Indicator}}{{2}}|{_EMOJI_PART}(?:\u200d{_EMOJI_PART}){{0,3}}|[^\p{{M}}\p{{Cf}}]"
)


def hash_of(secret: str) -> str:
    """What is stored in place of a token or code. They are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def public_id(player: str) -> str:
    """What the player and the operator are shown. `tilefold ban` lists the same."""
    return player[:PUBLIC_ID_LENGTH]


def new_sign_in_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_SIGNS) for _ in range(4)) for _ in range(5))


def read_sign_in_code(text: str) -> str:
    """Its signs alone, however it was typed.

    >>> read_sign_in_code(" ab1o \uff23-l \u0667\u06f4\uff19")
    'AB10C1749'
    """
    capitals = unicodedata.normalize("NFKC", text).upper()
    plain = "".join(str(unicodedata.decimal(sign, sign)) for sign in capitals)
    return str(regex.sub(r"[^0-9A-Z]", "", plain)).translate(_LOOKALIKES)


def tidy(text: str) -> str:
    """Drops what cannot be seen or would turn the text around.

    >>> tidy(" A\\u200bnn\\u202e  李 ")
    'Ann 李'
    """
    visible = " ".join(_DISGUISE.sub("", " ".join(text.split())).split())
    return str(_STACK.sub(r"\1", unicodedata.normalize("NFC", visible)))


def clean_nickname(text: str) -> str:
    """The name as it is stored. Refuses one that is blank or too long."""
    name = tidy(text)
    if not regex.search(r"[^\p{M}\s]", name) or len(_CHARACTER.findall(name)) > MAX_NICKNAME:
        raise MalformedError(f"A nickname has 1 to {MAX_NICKNAME} visible characters.")
    return name


def clean_title(text: str) -> str:
    """A room's, as it is stored. It may be empty."""
    title = tidy(text)
    if len(_CHARACTER.findall(title)) > MAX_TITLE:
        raise MalformedError(f"A title has at most {MAX_TITLE} visible characters.")
    return title
