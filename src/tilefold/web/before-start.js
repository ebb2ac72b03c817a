// Runs before all else, while the rest of the page is still arriving. It gets the first
// screen's words in the player's language, or tells a browser that is too old so.
// The oldest browser must be able to read it, so it has no modern syntax.

/** Filled in when the site is built. */
var LANGUAGES = "{{languages}}".split(" ");

/** Tags that share this read the same text: zh-HK and zh-TW give "zhHant". @param {string} tag */
function writingOf(tag) {
  var full;
  try {
    full = new Intl.Locale(tag).maximize();
    return full.language + full.script;
  } catch (_) {
    return tag.split("-")[0];
  }
}

/** The language to show, and the tag that led to it, whose region sets numbers and dates.
 * @param {string} chosen in Settings, or "" */
function chooseLanguage(chosen) {
  var wanted = [chosen].concat(navigator.languages || [], "en");
  var found = wanted.map(function (tag) {
    var alike = LANGUAGES.filter(function (it) {
      // The first test spares most of the look-ups.
      return it.slice(0, 2) === tag.slice(0, 2).toLowerCase() && writingOf(it) === writingOf(tag);
    });
    return [alike.indexOf(tag) < 0 ? alike[0] : tag, tag];
  });
  return found.filter(function (it) {
    return it[0];
  })[0];
}

/** As services/storage/settings.js will read it, once that has loaded. */
function storedLanguage() {
  var name;
  try {
    name = localStorage["tilefold-storage"] || "tilefold";
    return String(JSON.parse(localStorage[name + ":settings"]).language || "");
  } catch (_) {
    return "";
  }
}

var firstLanguage = chooseLanguage(storedLanguage())[0];
var messagesFolder = "{{files}}/messages/" + firstLanguage;
// A Tilefold server sends the words of the browser's own language along. A static host cannot.
var sentWords = document.getElementById("words");
var firstCatalogue = sentWords && JSON.parse(sentWords.innerHTML);

// Each asks for the last thing to arrive, in one browser, of all that the page uses.
if (
  "supports" in HTMLScriptElement &&
  HTMLScriptElement.supports("importmap") && // Safari 16.4
  CSS.supports("height", "1dvh") && // Chrome 108
  "Segmenter" in Intl // Firefox 125
) {
  // A deferred script runs before the modules, so they start with their words.
  if (!firstCatalogue || firstCatalogue.language !== firstLanguage) {
    document.write('<script defer src="' + messagesFolder + '/first.js"></scr' + "ipt>");
  }
} else {
  // This one stops the page, so the game does not start and touches nothing stored.
  document.write('<script src="' + messagesFolder + '/too-old.js"></scr' + "ipt>");
}
