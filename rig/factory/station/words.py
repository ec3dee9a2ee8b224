"""What the operator's page says, in each language. The Chinese is model-translated, and the page says so."""

# ruff: noqa: RUF001 (Chinese has its own punctuation, and counts double)
import re
from typing import Any

LANGUAGES = {"en": "English", "zh-Hans": "简体中文"}

# English, then Simplified Chinese.
WORDS: dict[str, tuple[str, str]] = {
    "translated": ("", "中文由模型翻译，未经人工校对。故障详情为英文。"),
    "station": ("Station", "工位"),
    "line": ("Yield and records", "良率与记录"),
    "codes": ("Barcodes", "指令条码"),
    "operator": ("Operator", "操作员"),
    "lot": ("Lot", "批次"),
    "not set": ("not set", "未设置"),
    "slot": ("Slot {slot}", "槽位 {slot}"),
    "next": ("next unit", "下一台"),
    "scan": ("Scan a unit", "请扫描产品"),
    "scan into": ("Put a unit in slot {slot}, and scan it", "请将产品放入槽位 {slot} 并扫描"),
    "wait": ("Wait for slot {slot}", "请等待槽位 {slot}"),
    "scan box": ("Serial number, OP:name or LOT:number", "序列号、OP:姓名 或 LOT:批号"),
    "offline": ("No contact with the station. Trust no verdict here.", "与工位失去连接，请勿采信此页结果。"),
    "unfocused": ("Click here, so that the scanner reaches this page.", "请点击此处，以便本页接收扫描。"),
    "print": ("Print", "打印"),
    # A slot's state, and what to do about it
    "READY": ("READY", "就绪"),
    "HELD": ("STOPPED", "已停线"),
    "CHECK": ("CHECK", "点检"),
    "TESTING": ("TESTING", "测试中"),
    "PASS": ("PASS", "合格"),
    "FAIL": ("FAIL", "不合格"),
    "ERROR": ("ERROR", "工位故障"),
    "ABORTED": ("ABORTED", "已中止"),
    "REFUSED": ("REFUSED", "已拒收"),
    "do REFUSED": ("There is no verdict. Set it aside.", "产品尚未判定，请另行放置。"),
    "UNSAVED": ("NOT SAVED", "未保存"),
    "CHECKED": ("CHECK OK", "点检通过"),
    "MISCHECKED": ("CHECK FAILED", "点检失败"),
    "NOT_RUN": ("not run", "未执行"),
    "do PASS": ("Send it on.", "请流入下一工序。"),
    "do FAIL": ("Set it aside for repair.", "请隔离待修。"),
    "do ERROR": ("The bench had trouble, not the unit. Test it again.", "这是工位的问题，产品尚未判定，请重测。"),
    "do ABORTED": ("There is no verdict. Test it again.", "产品尚未判定，请重测。"),
    "do UNSAVED": ("There is no verdict. Call the line engineer.", "产品尚未判定，请通知产线工程师。"),
    "do CHECKED": ("Put the reference unit back. Do not ship it.", "请将样机放回原处，切勿出货。"),
    "do MISCHECKED": ("Call the line engineer.", "请通知产线工程师。"),
    "retest": ("retest {count}", "第 {count} 次重测"),
    "tries": ("{count} tries", "尝试 {count} 次"),
    "more": ("and {count} more", "另有 {count} 项"),
    "unsensed": ("Not verified: {parts}", "未验证：{parts}"),
    "record": ("Record", "记录"),
    "picture": ("The unit’s keys", "产品按键图"),
    "YES": ("Yes", "是"),
    "NO": ("No", "否"),
    "STOP": ("Stop", "中止"),
    "RESUME": ("Resume", "恢复"),
    "SHIFT": ("New shift", "换班"),
    # Answers to a scan
    "bad scan": ("Not tested: {cause}.", "未测试：“{scan}”不是有效的序列号。请重扫，并检查输入法和键盘布局。"),
    "unknown code": ("“{scan}” is not a code of this station.", "本工位无法识别“{scan}”。"),
    "bad name": (
        "“{scan}” is not a name of up to {count} characters.",
        "“{scan}”不是有效的名称（最多 {count} 个字符）。",
    ),
    "trouble": ("Not tested: {cause}", "未测试：{cause}"),
    "under test": ("{serial} is being tested in slot {slot}.", "{serial} 正在槽位 {slot} 测试。"),
    "busy": ("Slot {slot} is busy. Wait, or choose another slot.", "槽位 {slot} 正在测试，请等待或另选槽位。"),
    "already PASS": ("{serial} has already passed. Scan it again to retest.", "{serial} 已测试合格。再扫一次即重测。"),
    "already FAIL": (
        "{serial} has already failed. Scan it again to retest.",
        "{serial} 曾测试不合格。再扫一次即重测。",
    ),
    "no retests": (
        "{serial} has no retests left (tests so far: {count}). Give it to the line engineer.",
        "{serial} 已测试 {count} 次，不可再重测。请交给产线工程师。",
    ),
    "needs operator": ("Scan your badge first (OP:name).", "请先扫描工牌（OP:姓名）。"),
    "needs lot": ("Scan the lot first (LOT:number).", "请先扫描批号（LOT:批号）。"),
    "which slot": ("Say which slot, as in {code}:1.", "请指明槽位，例如 {code}:1。"),
    "nothing waits": ("No test is waiting for {code}.", "当前没有测试在等待 {code}。"),
    "new shift": ("A new shift has begun.", "已开始新班次。"),
    # The station's checks of itself
    "scan known-good": ("Check the station: test the known-good unit {serial}.", "工位点检：请测试良品样机 {serial}。"),
    "scan known-bad": ("Check the station: test the known-bad unit {serial}.", "工位点检：请测试不良样机 {serial}。"),
    "wrong known-good": ("The known-good unit {serial} did not pass.", "良品样机 {serial} 未通过测试。"),
    "wrong known-bad": (
        "The faults of the known-bad unit {serial} were not found.",
        "未检出不良样机 {serial} 的已知故障。",
    ),
    "errors": (
        "Stopped after {count} bench errors in a row. Have the bench mended, then resume.",
        "连续 {count} 次工位故障，已停线。请修复后恢复。",
    ),
    "calibration": ("The calibration of {instrument} ran out on {date}.", "{instrument} 的校准已于 {date} 到期。"),
    "calibration soon": ("{instrument} is due for calibration on {date}.", "{instrument} 的校准将于 {date} 到期。"),
    "undelivered": ("Records are safe here, but have not reached {to}.", "记录已在本机保存，但尚未送达 {to}。"),
    "demo": (
        "A demo line of emulated units. Scan any serial number, or try:",
        "演示产线，产品均为仿真。可扫描任意序列号，或试用：",
    ),
    # What the standard plan asks, and the parts that it blames
    "press keys": ("Press every key once", "请将每个按键各按一次"),
    "turn right": ("Turn the dial {count} clicks clockwise, then let go", "请顺时针转动旋钮 {count} 格，然后松手"),
    "turn left": ("Turn the dial {count} clicks anticlockwise, then let go", "请逆时针转动旋钮 {count} 格，然后松手"),
    "pressed?": ("Did you press {keys} firmly?", "是否已用力按下 {keys}？"),
    "resting?": ("Is nothing resting on {keys}?", "能否确认 {keys} 上没有压着东西？"),
    "turned?": (
        "Did you turn the dial exactly {count} clicks clockwise, then as many back?",
        "是否已将旋钮顺时针恰好转动 {count} 格，再反向转动同样格数？",
    ),
    "plugged?": ("Is the link's cable or loopback plug pushed fully home?", "联机线或回环插头是否已插紧？"),
    "LED": ("LED", "指示灯"),
    "key": ("key", "按键"),
    "dial": ("dial", "旋钮"),
    "screen": ("screen", "屏幕"),
    "speaker": ("speaker", "扬声器"),
    "supply": ("supply", "电源"),
    "clock": ("clock", "时钟"),
    "link": ("link", "联机接口"),
    "firmware": ("firmware", "固件"),
}


_ENGLISH = {
    key: re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(english)))
    for key, (english, _) in WORDS.items()
    if re.match("[A-Za-z]", english)
}


def translate(language: str, english: str) -> str:
    """For what a step says. A text that is not in the table, such as a user's own prompt, stays as it is."""
    for key, pattern in _ENGLISH.items():
        if found := pattern.fullmatch(english[:1000]):
            return Phrase(key, **found.groupdict()).said(language)
    return english


class Phrase:
    """Something to say, in whichever language the page is in by then."""

    def __init__(self, key: str, **values: Any) -> None:
        self.key, self.values = key, values

    def said(self, language: str) -> str:
        return WORDS[self.key][list(LANGUAGES).index(language)].format(**self.values)

    def __str__(self) -> str:
        return self.said("en")
