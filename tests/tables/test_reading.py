import csv
import io
import json
import random
import zipfile
from datetime import date
from fractions import Fraction

import openpyxl
import pytest

from lsq import DataError
from lsq.tables.reading import Choices, ReadingQuestion, read
from tests.support import OUTSIDE, assert_fields, cases, needs_outside

INDEX = json.loads((OUTSIDE / "files/INDEX.json").read_text(encoding="utf-8"))["files"] if OUTSIDE.is_dir() else []


def points(reading):
    found = reading.table.points
    return [(Fraction(x), Fraction(y)) for x, y in zip(found.x, found.y)]


def names(reading):
    return [reading.table.column(role).name for role in "xy"]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@needs_outside
@pytest.mark.parametrize("about", INDEX, ids=lambda about: about["file"])
def test_real_lab_files(about):
    data, roles = (OUTSIDE / "files" / about["file"]).read_bytes(), (about["x"], about["y"])
    if "transposed" in about["file"]:
        with pytest.raises(ReadingQuestion, match="along rows"):
            read(data, Choices(*roles))
    reading = read(data, Choices(*roles, variables="rows" if "transposed" in about["file"] else None))
    assert_fields(reading.table.points.fit, {name: about[name] for name in ("n", "slope", "intercept")})
    assert all(ours.startswith(about[key] or "") for ours, key in zip(names(reading), ("x_name", "y_name")))


@cases("files")
def test_cases(case):
    expected = dict(case["expect"])
    if "error" in expected:
        with pytest.raises(ReadingQuestion):
            read(case["text"])
        return
    reading = read(case["text"].encode())
    assert [line for line, _ in reading.skipped] == expected.pop("skipped_lines", [])
    assert_fields(reading.table.points.fit, expected)


@pytest.mark.parametrize(
    ("text", "expected_names", "skipped"),
    [
        ("Time (s)  Distance (m)\n1  2\n2  4.5\n3  6", ["Time (s)", "Distance (m)"], []),
        ("Name,Taro\nGain,2\nt,d\ns,m\n1,2\n2,4.5\n3,6", ["t (s)", "d (m)"], []),
        ("| t | d |\n|---|--:|\n| 1 | 2 |\n| 2 | 4.5 |\n| 3 | 6 |", ["t", "d"], []),
        ("No.,t,d\n1,1,2\n2,2,4.5\n3,3,6", ["t", "d"], []),
        ("y,x\n2,1\n4.5,2\n6,3", ["x", "y"], []),
        ("t,t\n1,2\n2,4.5\n3,6", ["t", "t #2"], []),
        (",,\n,t,,d\n,1,,2\n\n,2,,4.5\n,3,,6\n", ["t", "d"], []),
        ("t;d\n1 s;2 m\n2 s;4,5 m\n3 s;6 m\n4 s;9 cm", ["t (s)", "d (m)"], [5]),
        ("t;n;o;d\n1,0;a;b;2,0\n2,0;a;b;4,5\n3,0;a;b;6,0", ["t", "d"], []),
        ("1,0 2,0\n2,0 4,5\n3,0 6,0", ["column 1", "column 2"], []),
        ("ｔ，ｄ\n１，２\n２，４．５\n３，６", ["ｔ", "ｄ"], []),
        ("t,d\noops,9\n1,2\n2,4.5\n3,6", ["t", "d"], [2]),
        ("t,d\n0,#N/A\n1,2\nn/a,error\n2,4.5\n3,6", ["t", "d"], [2, 4]),
        ("who,t,d\na,1,2\nb,2,4.5\nc,3,6\nTotal,6,12.5\nMeasured on Monday", ["t", "d"], [5, 6]),
        ("trial,t,d\n1,1,2\n2,2,4.5\n3,3,6\nMittelwert,2,4.2\nSD,1,2", ["t", "d"], [5, 6]),
        ("who,t,d\na,1,2\nb,2,4.5\nc,3,6\nAverage,2,4.2\nSD,1,2", ["t", "d"], [5, 6]),
        ("t、d\n１、２\n２、４．５\n３、６", ["t", "d"], []),
        ("(1, 2),\n(2, 4.5),\n(3, 6)", ["column 1", "column 2"], []),
        ("1,0, 2,0\n2,0, 4,5\n3,0, 6", ["column 1", "column 2"], []),
        ("Operator,Bob\n10,20\nt,d\n1,2\n2,4.5\n3,6", ["t", "d"], [2]),
        ("t,d\n0,NaN\nERR,ERR\n1,2\n2,4.5\n3,6", ["t", "d"], [2, 3]),
        ("t,d\n<0.1,<0.1\n1,2\n--,--\n2,4.5\n3,6", ["t", "d"], [2, 4]),
        ("time,mass\n1 m,2 s\n2 m,4.5 s\n3 m,6 s", ["time (m)", "mass (s)"], []),
        ("# t d\n1 2\n# 9 9\n2 4.5\n3 6", ["t", "d"], [3]),
        ("t d e\n1 2 0\n9   0\n2 4.5 0\n3 6 0", ["t", "d"], [3]),
        ("t,d\n1,2\n9,1,234\n2,4.5\n3,6", ["t", "d"], [3]),
        ("t,d\n1,2\n2,4.5\n\nt,d\n3,6", ["t", "d"], [5]),
        ('t,d,note\n1,2,"two\nlines"\n2,4.5,\n3,6,5" long', ["t", "d"], []),
    ],
)
def test_forms_that_people_write(text, expected_names, skipped):
    reading = read(text)
    assert points(reading) == [(1, 2), (2, 4.5), (3, 6)]
    assert (names(reading), [line for line, _ in reading.skipped]) == (expected_names, skipped)


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("t\ts\n1\t1,234\n2\t2,345", {"decimal": ","}, [(1, "1.234"), (2, "2.345")]),
        ("t\ts\n1\t1,234\n2\t2,345", {"decimal": "."}, [(1, 1234), (2, 2345)]),
        ("t;s\n1;1.234\n2;2.345", {"decimal": ","}, [(1, 1234), (2, 2345)]),
        ("d,y\n01/02/2025,1\n01/03/2025,2", {"dates": "day"}, [(0, 1), (28, 2)]),
        ("d,y\n01/02/2025,1\n01/03/2025,2", {"dates": "month"}, [(0, 1), (1, 2)]),
        ("d,y\n25/01/30,1\n25/01/31,2", {"dates": "year"}, [(0, 1), (1, 2)]),
        ("x,1,2,3\ny,2,4,5", {"variables": "rows"}, [(1, 2), (2, 4), (3, 5)]),
        ("x = [1, 2, 3]\ny = [2, 4, 5]", {"variables": "rows"}, [(1, 2), (2, 4), (3, 5)]),
        ("m\t1\t2\t3\nL\t2\t4\t5\nT\t3\t5\t9", {"variables": "rows"}, [(1, 2), (2, 4), (3, 5)]),
        ("x\ty\n1\t950\n2\t1.900", {"decimal": ","}, [(1, 950), (2, 1900)]),
        ("1 2 3\n2 4 5", {"variables": "rows"}, [(1, 2), (2, 4), (3, 5)]),
    ],
)
def test_what_is_ambiguous_is_asked(text, answer, expected):
    with pytest.raises(ReadingQuestion) as asked:
        read(text)
    assert answer[asked.value.about] in asked.value.answers
    assert points(read(text, Choices(**answer))) == [(x, Fraction(y)) for x, y in expected]


@pytest.mark.parametrize(
    "days",
    [
        ("31/01/2025", "01/02/2025"),
        ("1/31/2025 12:00 am", "2/1/2025 12:00 AM"),
        ("20250131", "20250201"),
        ("12/31/68", "01/01/69"),
        ("01.02.2025", "02.02.2025"),
        ("2025年1月31日", "2025年2月1日"),
        ("31-Jan-25", "1-Feb-25"),
        ("Jan 31, 2025", "February 1, 2025"),
        ("2025-01-31T09:00:00+09:00", "2025-02-01T00:00:00Z"),
    ],
)
def test_dates_that_speak_for_themselves(days):
    reading = read("when\ty\n{}\t1\n{}\t2".format(*days))
    assert points(reading) == [(0, 1), (1, 2)]
    assert "(days)" in names(reading)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,5,2,5\n2,5,3,5\n3,5,4,5", "2 column names"),
        ('x,y\n1,2\n2,"4\n3,6\n4,8\n', "line 3"),
        (" \n", "empty"),
        ('x,y,note\n1,2,a\n2,3,a\n4,6,"oops\n5,,b\n', "line 4"),
        ("x\n1\n2\n3", "two columns"),
        ("1,2\n" * 20_001, "the limit is 20,000. Choose a range of x"),
        (("1," * 500 + "1\n") * 600, "500 columns"),
        ("1,2," + "a" * 3000 + "\n2,3,b\n3,4,c", "2,000 characters"),
        ("1" * (20 * 2**20 + 1), "20 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


def test_a_file_too_large_to_save_whole_can_be_cut_to_a_range():
    text = "t,d,a,b\n" + "".join(f"{k},{2 * k},{'あ' * 300},{'あ' * 300}\n" for k in range(11_300))
    with pytest.raises(DataError, match="Choose a range of x"):
        read(text.encode())
    assert len(points(read(text.encode(), Choices(x_range="1:100")))) == 100


@pytest.mark.parametrize(
    ("heading", "codec", "name"),
    [
        ("時間,温度", "cp932", "Shift-JIS"),
        ("t (秒),x", "cp932", "Shift-JIS"),
        ("年,GDP", "cp932", "Shift-JIS"),
        ("t,Température", "cp1252", "Windows-1252"),
        ("時間,温度", "euc_jp", "EUC-JP"),
        ("t (s),T (°C)", "cp1252", "Windows-1252"),
        ("t,温度", "utf-16", "UTF-16"),
        ("t,温度", "utf-8-sig", "UTF-8"),
        ("place,code", "ascii", "UTF-8"),
    ],
)
@pytest.mark.parametrize("rows", [2, 5000])
def test_the_encoding_is_detected_and_named(heading, codec, name, rows):
    reading = read((heading + "".join(f"\n{k},{k * k}" for k in range(rows))).encode(codec))
    assert (names(reading), reading.encoding) == (heading.split(","), name)


def test_the_encoding_can_be_chosen():
    data = "t (秒),x①\n1,2\n2,5".encode("cp932")
    for name in ("Shift-JIS", "shift_jis", "cp932"):
        assert names(read(data, Choices(encoding=name))) == ["t (秒)", "x①"]
    with pytest.raises(DataError, match="not an encoding"):
        read(data, Choices(encoding="Japanese"))


def test_one_cell_can_prove_that_points_mark_thousands():
    assert points(read("1\t1.200\n2\t1.234.567")) == [(1, 1200), (2, 1234567)]


def test_clock_times():
    assert points(read("t,T,RH\n23:59:30,1,9\n00:00:00,2,9\n00:00:30.5,3,9")) == [(0, 1), (30, 2), (60.5, 3)]
    assert points(read("t,T\n0:00,80\n0:30,75\n1:00,71")) == [(0, 80), (30, 75), (60, 71)]
    assert points(read("Date,Time,T\n2025-01-01,10:00,20\n2025-01-01,22:00,21")) == [(0, 20), (0.5, 21)]


def test_workbooks():
    first = [[], [None, "when", "d"], [None, date(2025, 1, 1), 0.1 + 0.2], [None, date(2025, 1, 2), "#DIV/0!"]]
    data = workbook(first=[*first, [None, date(2025, 1, 3), "2,5"]], second=[[1, 1.234], [2, 5]])
    reading = read(data)
    assert points(reading) == [(0, Fraction("0.3")), (2, 2.5)]
    assert [(line, "#DIV/0!" in str(why)) for line, why in reading.skipped] == [(4, True)]
    assert points(read(data, Choices(sheet="second"))) == [(1, Fraction("1.234")), (2, 5)]
    covered = workbook(cover=[["Name", "Ann"], ["Group", 3]], data=[[1, 2], [2, 5]])
    assert read(covered).sheet == "data"
    with pytest.raises(DataError, match="damaged"):
        read(data[:500])


def test_a_tiny_workbook_that_describes_a_vast_sheet_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        cell = '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="400"/>'
        row = f'<table:table-row table:number-rows-repeated="20000">{cell}</table:table-row>'
        book.writestr("content.xml", f'<office:body><table:table table:name="a">{row}</table:table></office:body>')
    with pytest.raises(DataError, match="20 MB"):
        read(file.getvalue())


@pytest.mark.parametrize("seed", range(300))
def test_a_table_written_in_any_dialect_reads_back(seed):
    rng = random.Random(seed)
    encoding, heading = rng.choice(
        [("utf-8", "温度"), ("utf-8-sig", "é"), ("utf-16", "温度"), ("cp932", "温度の測定値"), ("cp1252", "Länge")]
    )
    separator, mark = rng.choice(",;\t| "), rng.choice(".,")
    thousands = rng.choice(["", "", "," if mark == "." else "."])
    values = [(rng.randint(-(10**6), 10**6), rng.randint(-(10**6), 10**6)) for _ in range(rng.randint(4, 30))]

    def spelt(hundredths):
        if rng.random() < 0.1:
            return f"{hundredths}E-2"
        text = f"{hundredths / 100:_.2f}".replace(".", mark).replace("_", thousands)
        return text.replace("-", "−") if "utf" in encoding and seed % 2 else text

    rows = [["t", heading]] * (header := rng.random() < 0.8) + [["(s)", "(m)"]] * (header and rng.random() < 0.3)
    rows += [[spelt(x), spelt(y)] for x, y in values]
    if separator != " " and rng.random() < 0.4:
        rows = [[rng.choice(["New York", "b"]), *row, rng.choice(["", "ok"])] for row in rows]
    if rng.random() < 0.3:
        rows.insert(rng.randint(2, len(rows)), [])
    file, ending = io.StringIO(), rng.choice(["\n", "\r\n", "\r"])
    file.write(rng.choice(["", "", f"My long pendulum experiment{ending}{ending}", f"# run 3, 2025{ending}"]))
    csv.writer(file, delimiter=separator, lineterminator=ending, quoting=rng.choice([0, 0, 1])).writerows(rows)
    reading = read(file.getvalue().encode(encoding))
    assert points(reading) == [(Fraction(x, 100), Fraction(y, 100)) for x, y in values]
    assert not reading.skipped
    assert not header or names(reading)[1].startswith(heading)


def test_arbitrary_bytes_give_a_table_or_a_data_error():
    rng, outcomes = random.Random(0), []
    pieces = [
        *"0123456789" * 2,
        *',,;\t |\n\n\n\r"#-.e/:\0(',
        "2025-01-02",
        "1/2/25",
        "合計",
        " m",
        "x",
        "\n\n",
        "1,234",
    ]
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 60)))
        data = text.encode(rng.choice(["utf-8", "utf-16"])) if rng.random() < 0.9 else rng.randbytes(80)
        try:
            table = read(data, Choices(variables=rng.choice([None, "rows"]), header=rng.random() < 0.2)).table
            outcomes.append({len(column.cells) for column in table.columns} == {len(table.ids)})
        except DataError as error:
            assert error.message("ja")
    assert len(outcomes) > 100
    assert all(outcomes)


def test_a_row_of_units_does_not_repeat_those_in_the_names():
    table = read("L (m),T\nm,s\n0.4,1.27\n0.6,1.55\n0.8,1.8").table
    assert [column.name for column in table.columns] == ["L (m)", "T (s)"]
