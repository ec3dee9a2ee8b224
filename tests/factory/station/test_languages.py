import pytest

from rig.cli import main
from rig.core.errors import InputError
from rig.factory.messages import Message
from rig.factory.station.languages import read_languages
from tests.support.phrases import station_texts
from tests.support.station import scan, wait_for


def test_chinese_has_every_text():
    chinese = read_languages()["zh-Hans"]
    assert [text for text in station_texts() if text not in chinese.texts] == []


def test_a_fault_is_translated_from_its_values():
    chinese, fault = read_languages()["zh-Hans"], Message("die.short", die="red", keys="A1, {die}")
    assert chinese.retell(fault, fault.kind, fault.values) == "A1, {die} 的红色灯芯短路"
    assert [chinese.retell("Shake it {hard}", kind, {}) for kind in ("", "die.dead")] == ["Shake it {hard}"] * 2


def test_a_line_adds_a_language_with_one_file(page, start, tmp_path, expect):
    catalogue = tmp_path / "vi.po"
    assert [main(["station", "--catalogue", str(catalogue)]) for _ in range(2)] == [0, 2]
    text = catalogue.read_text("utf-8").replace('"PASS"\nmsgstr ""', '"PASS"\nmsgstr "ĐẠT <b>"')
    catalogue.write_text(f'{text}\nmsgid "Is the case whole?"\nmsgstr "Vỏ còn nguyên?"\n', "utf-8-sig", newline="\r\n")
    page.goto(start("translations: vi.po\nlanguage: vi").url)
    scan(page, "ASK1")
    expect(page.locator(".prompt")).to_contain_text("Vỏ còn nguyên?")
    scan(page, "CMD:YES")
    wait_for(page, 1, "PASS", "ĐẠT <b>")
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("link", name="Tiếng Việt")).to_be_visible()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('\nmsgid "Slot {slot}"\nmsgstr "Ranura {ranura}"', r"es\.po:2: \{ranura\} must be in both"),
        ('\nmsgid "Slot {slot}"\nmsgstr "Ranura {slot.__class__}"', r"es\.po:2: \{slot\} must be in both"),
        ('msgid "PASS"\nmsgstr "APTO"\nFAIL = NO APTO', r"es\.po:3: this is not"),
    ],
)
def test_a_mistake_in_a_catalogue(tmp_path, text, cause):
    (tmp_path / "es.po").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_languages([tmp_path / "es.po"])
