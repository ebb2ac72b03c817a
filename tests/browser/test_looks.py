import base64
import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_appearance import OVERFLOWING, showcase
from tests.browser.test_history import LINK
from tests.games import SAMPLES

BOARD = "?board=2,4,8/0,0,0/0,0,0"
# Each picture waits to be decoded until `release()`.
HOLD_PICTURES = """const decode = createImageBitmap;
const released = new Promise((resolve) => { window.release = resolve; });
window.createImageBitmap = (file) => released.then(() => decode(file));"""
SAMPLE = (SAMPLES / "tile-sets-v1.json").read_bytes()


def encoded(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def plain(colour):
    return encoded(Image.new("RGB", (40, 30), colour))


def new_set(visit, query=BOARD, **options):
    tab = visit(query, **options)
    tab.open("Settings").click("Make your own")
    tab.says("Name of the set")
    return tab


def looks(tab):
    return tab.screen.locator(".looks input")


def exported_tiles(tab):
    return json.loads(tab.download("Export"))["sets"][0]["tiles"]


def picture_of(face):
    return Image.open(io.BytesIO(base64.b64decode(face["picture"].split(",")[1]))).convert("RGB")


@pytest.mark.animated
def test_dynasties_in_both_languages(visit):
    tab = visit("?board=2,4096/64,64&four_chance=1", settings={"look": "dynasties"})
    tiles = tab.page.locator("#board .tile")
    expect(tiles).to_have_text(["夏Xia", "4096", "隋Sui", "隋Sui"])
    expect(tab.page.get_by_role("gridcell").first).to_have_text("Xia (2)")
    tab.open("Settings").page.get_by_label("Language").select_option("zh-CN")
    tab.says("主题")
    tab.go("#/")
    expect(tiles).to_have_text(["夏", "4096", "隋", "隋"])
    expect(tab.page.locator("#legend")).to_have_text("夏商周秦汉隋唐宋元明清")
    tab.go("?board=2,8/64,64&four_chance=1").press("left")
    expect(tab.page.locator("#outcome")).to_contain_text("你走到了唐朝")


def test_labels_stay_text_and_fit(visit):
    labels = {
        "2": "Donaudampfschifffahrtsgesellschaft",
        "4": "中华人民共和国万岁",
        "8": "👨‍👩‍👧 <b>a b</b>",
    }
    tab = new_set(visit, size=(320, 568))
    for value, label in labels.items():
        tab.screen.get_by_role("radio", name=value, exact=True).check()
        tab.page.get_by_label(f"Word or emoji for {value}").fill(label)
    tab.click("Done")
    tab.choose("Show the number in a corner")
    for shape in ("8x8", "hex4"):
        board = tab.go(showcase(shape, 3)).page.locator("#board")
        for value, label in labels.items():
            tile = board.locator(".tile", has=tab.page.locator(".corner", has_text=value)).first
            expect(tile.locator(".words")).to_have_text(label)
            cell = board.locator(f"[data-value='{value}']").first
            expect(cell).to_have_text(f"{label} ({value})")
        assert tab.page.evaluate(OVERFLOWING) == []


def test_a_phone_photo_is_turned_upright_cropped_and_shrunk(visit):
    photo = Image.new("RGB", (4000, 3000), "lime")
    photo.paste("red", (400, 0, 2000, 3000))
    photo.paste("blue", (2000, 0, 3600, 3000))
    exif = Image.Exif()
    exif[0x0112] = 6  # The stored left edge is the top.
    tab = new_set(visit)
    tab.pick("Choose pictures", ("IMG_1.jpg", encoded(photo, "JPEG", exif=exif)))
    expect(tab.notice).to_have_text("Added 1 picture.")
    picture = picture_of(exported_tiles(tab)["2"])
    assert picture.size == (320, 320)
    assert picture.getpixel((300, 2)) == pytest.approx((255, 0, 0), abs=12)
    assert picture.getpixel((20, 317)) == pytest.approx((0, 0, 255), abs=12)
    assert tab.axe() == []


def test_pictures_come_by_picker_drop_and_paste(visit):
    tab = new_set(visit)
    tab.pick("Choose pictures", ("10.png", plain("blue")), ("9.png", plain("red")))
    expect(tab.notice).to_have_text("Added 2 pictures.")
    for count, (how, value) in enumerate([("drop", "8"), ("paste", "16")], 3):
        tab.screen.get_by_role("radio", name=value, exact=True).check()
        tab.hand_over(how, "p.png", plain("lime"))
        expect(tab.screen.locator("img")).to_have_count(count)
    strongest = {
        value: max(range(3), key=picture_of(face).getpixel((5, 5)).__getitem__)
        for value, face in exported_tiles(tab).items()
    }
    assert strongest == {"2": 0, "4": 2, "8": 1, "16": 1}
    tab.click("Done")
    expect(tab.page.get_by_label("My tiles")).to_be_checked()
    expect(tab.open("Play").page.locator("#board img")).to_have_count(3)
    expect(tab.page.locator("#legend li").first).to_be_visible()


def test_a_drawing_becomes_a_picture_and_a_set_leaves_a_phone_its_board(visit):
    tab = new_set(visit, "", settings={"clock": True, "directionButtons": True}, **PHONE)
    tab.page.get_by_label("Word or emoji for 2").fill("cat")
    drawing = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>"
    drawing += b"<path d='M0 0h9v9H0z' fill='#00f'/></svg>"
    with tab.page.expect_file_chooser() as chooser:
        tab.click("Choose pictures")
    file = {"mimeType": "image/svg+xml", "buffer": drawing}
    chooser.value.set_files([file | {"name": f"{number}.svg"} for number in range(12)])
    expect(tab.notice).to_have_text("Added 12 pictures.")
    picture = picture_of(exported_tiles(tab)["2"])
    assert (picture.size, picture.getpixel((9, 9))[2] > 240) == ((320, 320), True)
    tab.click("Done")

    legend = tab.go("?board=2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,0").page.locator("#legend")
    expect(legend).to_be_visible()
    assert tab.page.locator("#board").bounding_box()["width"] >= 0.8 * PHONE["size"][0]
    assert tab.screen.evaluate("(main) => main.scrollHeight - main.clientHeight") == 0
    tab.menu("Hide the order of the tiles")
    expect(legend).to_be_hidden()

    # The word lies on a band of the tile's colour, across the foot of its picture.
    band = """async ({ drawPicture }) => {
      const canvas = await drawPicture((await import("~/main.js")).session.game);
      return [340, 450].map((y) => canvas.getContext("2d").getImageData(85, y, 1, 1).data[0] > 200);
    }"""
    assert tab.run("screens/share/picture.js", band) == [False, True]


def test_a_bad_picture_leaves_the_set_as_it_was(visit):
    tab = new_set(visit)
    tab.page.get_by_label("Word or emoji for 2").fill("cat")
    noise = encoded(Image.effect_noise((300, 300), 60))
    for data, cause in [
        (b"just words", "not a picture"),
        (encoded(Image.new("1", (11_000, 11_000))), "too large"),
        (noise[: len(noise) // 2], "damaged"),
    ]:
        tab.pick("Choose pictures", ("a.png", plain("red")), ("b.png", data))
        expect(tab.notice).to_contain_text(cause)
        expect(tab.notice).to_contain_text("b.png")
    assert exported_tiles(tab) == {"2": {"label": "cat"}}


@pytest.mark.parametrize("address", ["?versus=local", LINK], ids=["race", "replay"])
def test_a_screen_opened_by_its_address_waits_for_the_look(visit, address):
    tab = new_set(visit)
    tab.pick("Choose pictures", ("a.png", plain("red")), ("b.png", plain("blue")))
    expect(tab.notice).to_have_text("Added 2 pictures.")
    tab.click("Done")
    expect(tab.page.get_by_label("My tiles")).to_be_checked()
    tab.go("api/health")
    held = []
    tab.page.route("**/looks.js", lambda route: held.append(route))
    tab.go(address).page.wait_for_timeout(700)
    assert tab.page.locator("#board").count() == 0
    held[0].continue_()
    expect(tab.screen.locator(".tile img").first).to_be_attached()


def test_version_1_sets_import_once_export_whole_and_deletion_can_be_undone(visit):
    tab = visit(BOARD).open("Settings")
    for data, count in [(SAMPLE, "2 new sets"), (SAMPLE.decode().encode("utf-16"), "0 new sets")]:
        tab.pick("Import", ("tiles", data))
        expect(tab.notice).to_contain_text(count)
    tile = tab.open("Play").page.locator("#board .tile").first
    expect(tile).to_have_css("background-color", "rgb(1, 2, 3)")
    tab.open("Settings").click("Edit", "Delete")
    expect(looks(tab)).to_have_count(4)
    tab.tap(tab.button("Undo"))
    expect(looks(tab)).to_have_count(5)
    assert json.loads(tab.download("Export")) == json.loads(SAMPLE)
    for count in ("1 new set", "0 new sets"):
        tab.pick("Import", ("tiles", SAMPLE.replace(b"#010203", b"#040506")))
        expect(tab.notice).to_contain_text(count)
    expect(tab.screen.locator(".looks .name", has_text="(2)")).to_have_count(1)


def test_an_imported_set_can_load_nothing(visit, server):
    tab = visit("#/settings")
    drawing = base64.b64encode(b"<svg xmlns='http://www.w3.org/2000/svg'/>").decode()
    for value, face in [
        (2, {"picture": f"{server}picture.png"}),
        (4, {"picture": f"data:image/svg+xml;base64,{drawing}"}),
        (8, {"picture": "data:image/png;base64,AAAA"}),
        (16, {"fill": f"url({server}picture.png)"}),
        (32, {"label": ["a"]}),
    ]:
        file = json.loads(SAMPLE)
        file["sets"][1]["tiles"] = {value: face}
        tab.pick("Import", ("tiles.json", json.dumps(file).encode()))
        expect(tab.notice).to_contain_text(f"damaged (at “{value}: {next(iter(face))}”)")
    tab.pick("Import", ("tiles.json", plain("red")))
    expect(tab.notice).to_contain_text("not a Tilefold file")
    expect(looks(tab)).to_have_count(3)


@pytest.mark.parametrize(("button", "pictures"), [("Done", 2), ("Delete", 0)])
def test_loading_pictures_shows_progress_and_done_or_delete_meanwhile_holds(
    visit, button, pictures
):
    tab = new_set(visit, script=HOLD_PICTURES)
    if button == "Delete":
        tab.page.get_by_label("Name of the set").fill("Pets")
    tab.pick("Choose pictures", ("a.png", plain("red")), ("b.png", plain("blue")))
    expect(tab.notice).to_have_text("Loading picture 1 of 2…")
    tab.click(button)
    tab.says("Theme")
    tab.page.evaluate("() => release()")
    expect(tab.page.locator("#notice.busy")).to_have_count(0)
    if button == "Delete":
        tab.button("Close").click()
        expect(tab.notice).to_be_empty()
    expect(tab.go().page.locator("#board img")).to_have_count(pictures)
    expect(looks(tab.open("Settings"))).to_have_count(3 + bool(pictures))


def test_two_editors_of_one_set_keep_each_others_changes(visit):
    first = new_set(visit)
    first.page.get_by_label("Word or emoji for 2").fill("cat")
    expect(first.screen.locator(".words")).to_have_text(["cat"])
    second = first.another(first.address)
    for tab, value, word in [(second, "4", "dog"), (first, "8", "fox"), (second, "16", "owl")]:
        tab.screen.get_by_role("radio", name=value, exact=True).check()
        tab.page.get_by_label(f"Word or emoji for {value}").fill(word)
    expect(first.screen.locator(".words")).to_have_text(["cat", "dog", "fox", "owl"])
    second.click("Delete")
    first.says("deleted in another tab")
    first.page.get_by_label("Word or emoji for 8").fill("elk")
    first.says("deleted in another tab")
    expect(looks(first.go().open("Settings"))).to_have_count(3)


def test_each_part_of_a_tile_changes_alone(visit):
    tab = new_set(visit)
    tab.page.get_by_label("Colour", exact=True).fill("#000080")
    expect(tab.page.get_by_label("Text colour")).to_have_value("#ffffff")
    tab.page.get_by_label("Text colour").fill("#ffff00")
    tab.page.get_by_label("Colour", exact=True).fill("#800000")
    tab.page.get_by_label("Word or emoji for 2").fill("cat")
    tab.pick("Choose pictures", ("a.png", plain("red")))
    tab.click("Remove picture")
    assert exported_tiles(tab) == {"2": {"label": "cat", "fill": "#800000", "ink": "#ffff00"}}


def test_a_word_stays_whole_on_its_tile_and_in_the_legend(visit):
    tab = new_set(visit, size=(360, 640))
    tab.page.get_by_label("Word or emoji for 2").fill("Strawberry Watermelons")
    tab.click("Done")
    expect(tab.page.get_by_label("My tiles")).to_be_checked()
    expect(tab.go().page.locator("#board .words div")).to_have_text(["Strawberry", "Watermelons"])
    entry = tab.page.locator("#legend li")
    assert entry.evaluate("(entry) => entry.scrollWidth <= entry.clientWidth")


def test_the_old_colours_are_a_look(visit):
    tab = visit("?board=128,0/0,0").open("Settings")
    tab.page.get_by_label("Classic colours").check()
    tile = tab.open("Play").page.locator("#board .tile")
    expect(tile).to_have_css("background-color", "rgb(246, 227, 136)")
