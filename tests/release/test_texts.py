"""The archive's text files."""

import re

from tests.release.__main__ import ARCHIVE, VERSION, WHEEL, texts


def test_the_description_is_ten_lines_of_45_plain_characters_at_most():
    description = texts()["FILE_ID.DIZ"]
    assert re.fullmatch(rb"([ -~]{1,45}\r\n){1,10}", description)
    assert description.startswith(f"DOUBLE DEALER v{VERSION} - ".encode())


def test_the_guide_is_dos_text_and_names_this_release():
    guide = texts()["SYSOP.TXT"]
    assert re.fullmatch(rb"([ -~\x80-\xfe]{0,79}\r\n)+", guide)
    assert guide.index(b"`doubledealer manual room`") < guide.index(b"[room]")
    assert "ENiGMA½".encode("cp437") in guide and b"?" not in guide
    assert set(re.findall(r"[\w.-]+\.(?:whl|zip)", guide.decode("cp437"))) == {WHEEL, ARCHIVE}
