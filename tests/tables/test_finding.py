"""Finding the table that is meant, and reading it as the person saw it."""

import io
import random
import shutil
import subprocess
from datetime import time, timedelta
from fractions import Fraction

import openpyxl
import pytest

from lsq import DataError
from lsq.tables.reading import Choices, ReadingQuestion, read, split

POINTS = [(1, 2), (2, 4.5), (3, 6), (5, 11)]
ROWS = "1,2\n2,4.5\n3,6\n5,11\n"


def points(source, **choices):
    found = read(source, Choices(**choices)).table.points
    return [(Fraction(x), Fraction(y)) for x, y in zip(found.x, found.y)]


def reasons(source, **choices):
    return {line: why.key for line, why in read(source, Choices(**choices)).skipped}


@pytest.mark.parametrize(
    "text",
    [
        f"t,d\n7,7\n8,9\n\nm,k\n{ROWS}",
        f"t,d\n7,7\n8,9\nm,k\n{ROWS}",
        f"t,d\n7,7\n8,9\n\nt,d\n{ROWS}",
        f"t,d\nSteel\n-2,7\n-1,9\nBrass\n{ROWS}",
        f"Run,1\n7,7\n8,9\n9,9\nRun,2\n{ROWS}",
        f"20 °C\n7,7\n8,9\n\n30 °C\n{ROWS}",
        f"# before\n7,7\n8,9\n# after\n{ROWS}",
        f"1回目\nx,y\n7,7\n8,9\n2回目\nx,y\n{ROWS}",
        "# run A\n7 7\n8 9\n\n\n# run B\n" + ROWS.replace(",", " "),
        f"# Copper\n-2,7\n-1,9\n# Cast iron\n{ROWS}",
        f"Copper\nt,d\n-2,7\n-1,9\nIron\n{ROWS}",
        "t,d,t,d\n7,7,1,2\n8,9,2,4.5\n9,9,3,6\n6,5,5,11",
        "t,d,,m,k\n7,7,,1,2\n8,9,,2,4.5\n,,,3,6\n,,,5,11",
        "Steel,,,Brass,\nt,d,,,\n7,7,,m,k\n8,9,,1,2\n,,,2,4.5\n,,,3,6\n,,,5,11",
    ],
)
def test_several_tables_are_asked_about_and_chosen_by_number(text):
    with pytest.raises(ReadingQuestion) as asked:
        read(text)
    assert (asked.value.about, asked.value.answers[:2]) == ("table", ("1", "2"))
    assert points(text, table="2") == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "t,d\n1,2\n2,4.5\n\n\n3,6\n5,11",
        "My run\nt,d\n1,2\n2,4.5\nchanged the range\n3,6\n5,11",
        "t,d\n1,2\n2,4.5\nt,d\n3,6\n5,11",
        f"Gain,1,2\nOffset,3,4\nScale,5,6\n\nt,d\n{ROWS}",
        f"t,d\n{ROWS}\nResults\nslope,2.2,0.1\nintercept,-0.2,0.3",
        "t,d,,,\n1,2,,slope,2.2\n2,4.5,,intercept,-0.2\n3,6,,,\n5,11,,,",
        "t,dt,d,Δd\n1,0.1,2,0.2\n2,0.1,4.5,0.2\n3,0.1,6,0.2\n5,0.1,11,0.2",
        "1 ± 0.1 2 +/- 0.3\n2 ± 0.1 4.5 +/- 0.3\n3 ± 0.1 6 +/- 0.3\n5 ± 0.1 11 +/- 0.3",
        "1\t±\t0.1\t2\n2\t±\t0.1\t4.5\n3\t±\t0.1\t6\n5\t±\t0.1\t11",
        "t,,d\n1,±0.1,2\n2,±0.1,4.5\n3,±0.1,6\n5,±0.1,11",
        ",t,d\n0,1,2\n3,2,4.5\n4,3,6\n9,5,11",
        '"t"\t"d"\n"8"\t1\t2\n"3"\t2\t4.5\n"4"\t3\t6\n"1"\t5\t11',
        "t d\nann 1 2\nbob 2 4.5\ncy 3 6\ndi 5 11",
        "Place,2000,2010\na,1,2\nb,2,4.5\nc,3,6\nd,5,11",
        f"# missing_value = -999\nt,d\n0,-999.0\n{ROWS}",
        f"欠測は -1\nt,d\n0,-1\n{ROWS}",
        f"# 2 readings are missing, and 3 were repeated\nt,d\n{ROWS}",
        f"t,d\n{ROWS}\n2.2143,-0.21429\n0.11,0.34",
        "t,d,,,\n1,2,,Rate,Tube\n2,4.5,,0.3,P\n3,6,,,\n5,11,,,",
        ",,,t,d\nslope,2.2,,1,2\nintercept,-0.2,,2,4.5\n,,,3,6\n,,,5,11",
        f"t,,d\n{ROWS.replace(',', ',,')},,\n2.2,-0.2,\n0.1,0.3,",
        "place,code,t,d\nA,AA,,\nB,BB,,\nc,CC,1,2\nd,DD,2,4.5\nE,EE,,\nF,FF,..,..\nG,GG,,\nh,HH,3,6\ni,II,5,11",
        "who,t,d\nMax,1,2\nSD,2,4.5\nMin,3,6\nAnn,5,11\nMean (n = 4),2.75,5.875\nMax,5,11\nslope,2,1",
        f"t,d\nNaN,4.5\n{ROWS}n/a,11",
        f"t,d\n{ROWS}Steel Total,11,23",
        f"# NA = -99\nt,d\n0,-99\n{ROWS}",
        f"# -1 = no reading\nt,d\n0,-1\n{ROWS}",
        "# missing = -99,9\nt;d\n0;-99,9\n1;2\n2;4,5\n3;6\n5;11",
        "Time,,Length,\nvalue,error,value,error\n1,0.1,2,0.2\n2,0.1,4.5,0.2\n3,0.1,6,0.2\n5,0.1,11,0.2",
        "Name,,Date,\nAnn,,Monday,\nt,d,u,v\n1,2,7,7\n2,4.5,8,7\n3,6,9,7\n5,11,9,8",
        "t,δ (mm),strain\n1,2,7\n2,4.5,8\n3,6,9\n5,11,9",
        "Trial #,t (±0.1 s),d\n1,1,2\n2,2,4.5\n3,3,6\n4,5,11",
        "  t    d\n1 1  2.0\n2 2  4.5\n3 3  6.0\n4 5 11.0",
        "# A tibble: 4 × 2\n      t     d\n  <dbl> <dbl>\n1     1   2\n2     2   4.5\n3     3   6\n4     5  11",
        "t,d\n1,2.0(1)\n2,4.5(1)\n3,6.0(2)\n5,11.0(12)",
        "t,d (m)\n1,2 m\n2,4.5\n3,6\n5,11",
        "t,d (m)\n1,2 m\n2,4.5 m\n3,6 m\n5,11",
    ],
)
def test_one_table_is_read_without_a_question(text):
    assert points(text) == POINTS


def test_pooling_a_range_and_a_heading_row_are_the_students_to_choose():
    runs = "A\nt,d\n1,2\n2,4.5\n\nB\nt,d\n3,6\n5,11"
    assert points(runs, table="all") == POINTS
    assert points(runs, range="b9:a7") == points(runs, heading_row=7) == POINTS[2:]
    assert read(f"9,9\n10,20\n{ROWS}", Choices(heading_row=2)).table.column("y").name == "20"
    for choice, cause in [
        ({"table": "3"}, "Tables found: 2"),
        ({"range": "B"}, "B3:D20"),
        ({"range": "D1:E9"}, "No table"),
    ]:
        with pytest.raises(DataError, match=cause):
            read(runs, Choices(**choice))


def test_a_name_that_stands_twice_means_the_one_beside_x():
    assert points("a,y,b,y\n9,9,1,2\n8,7,2,4.5\n7,7,3,6\n6,1,5,11", x="b", y="y") == POINTS


def test_a_row_that_could_be_a_total_by_chance_is_asked_about():
    text = "1,2\n2,4\n3,6\n6,12"
    with pytest.raises(ReadingQuestion, match="Line 4"):
        read(text)
    assert (len(points(text, totals="keep")), reasons(text, totals="omit")) == (4, {4: "restates_sum"})


@pytest.mark.parametrize(
    "text",
    [
        f"t,d\n{ROWS}\n11,23.5",
        f"t,d\n{ROWS}11,23.5\n2.75,5.875",
        f"t,d\n{ROWS}2.75,5.875\n1.71,3.79",
        f"t,d\n{ROWS}\n1.708,3.794\n2.75,5.875",
        f"t,d\n{ROWS}2.2143,-0.21429",
        f"t,d\n{ROWS}2.15385,0\n0.047,#N/A\n0.998,0.29",
        "who,t,d\na,1,2\nb,2,4.5\nEveryone,11,23.5\nc,3,6\nd,5,11",
    ],
)
def test_unlabelled_statistics_are_left_out_only_when_the_student_says_so(text):
    with pytest.raises(ReadingQuestion, match="may not be a measurement"):
        read(text)
    assert points(text, totals="omit") == POINTS
    assert len(points(text, totals="keep")) > len(POINTS)


@pytest.mark.parametrize("rows", ["1,2\nlamp changed,no reading\n2,4\n3,7\n4,9", "1,2\n2,4\n3,7\n\nrange,changed\n4,9"])
def test_a_remark_in_two_cells_cuts_off_no_point(rows):
    assert points(f"t,d\n{rows}") == [(1, 2), (2, 4), (3, 7), (4, 9)]


def labelled(*labels):
    return "who,t,d\n" + "".join(f"{label},{row}\n" for label, row in zip(labels, ROWS.split()))


@pytest.mark.parametrize(
    "labels",
    [
        ("a", "Mean", "c", "d"),
        ("Ridge", "Slope", "Valley", "Slope"),
        ("a", "b", "P Total", "d"),
        ("NY", "OH", "SC", "SD"),
    ],
)
def test_a_label_that_may_be_a_name_is_asked_about(labels):
    with pytest.raises(ReadingQuestion, match="its label"):
        read(labelled(*labels))
    assert points(labelled(*labels), totals="keep") == POINTS
    assert points(labelled(*labels) + "Total,11,23.5", totals="keep") == POINTS
    assert set(reasons(labelled(*labels), totals="omit").values()) == {"restates_label"}


@pytest.mark.parametrize(
    "text",
    [
        labelled("Blank", "Std", "Std", "Std"),
        labelled("Blank", "Std (1)", "Std (2)", "QC"),
        labelled("a", "Sum 41", "Total P", "Total N"),
        labelled("A Average", "B Average", "C Average", "D Average"),
        labelled("a", "b", "Z,X,***\nc", "d"),
        labelled("a", "a", "Total a,3,6.5\nb", "b") + "b組計,8,17\n合\u3000計,11,23.5\n平\u3000均,2.75,5.9",
        labelled("a", "a", "Mean,1.5,3.3\nSD,0.7,1.8\nb", "b") + "Mean,4,8.5\nSD,1.4,3.5",
    ],
)
def test_names_are_kept_and_subtotals_that_add_up_are_left_out(text):
    assert points(text) == POINTS


@pytest.mark.parametrize(
    "text",
    [
        labelled(*"abcd") + "Max,5,11\nMin,1,2",
        labelled(*"abcd") + "\ng,9.8,0.2\nk,3.1,0.1",
        labelled(*"1234").replace("who", "Trial") + "Range,4,9",
        f"t,d\n{ROWS}\nResults\n2.2,0.1",
    ],
)
def test_workings_under_a_table_are_asked_about(text):
    with pytest.raises(ReadingQuestion, match="may not be a measurement"):
        read(text)
    assert points(text, totals="omit") == POINTS


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("n", range(4, 16))
def test_a_twofold_series_and_leading_zeros_are_points(n, order):
    dilutions = [f"{1000 / 2**k:.4g},{2 / 2**k:.3f}" for k in range(n)]
    threshold = [f"{k / 5},0" for k in range(n)] + ["7,0.1", "7.5,2.4"]
    for rows in (dilutions, threshold):
        assert len(points("\n".join(rows[::order]))) == len(rows)


@pytest.mark.parametrize("text", [f"t,d\n0,-999\n{ROWS}", f"t,d\n{ROWS}6,9.9E+37", f"# Missing: 77\nt,d\n0,77\n{ROWS}"])
def test_a_code_that_the_file_does_not_declare_is_asked_about(text):
    with pytest.raises(ReadingQuestion, match="mark a missing value"):
        read(text)
    assert (points(text, codes="missing"), len(points(text, codes="values"))) == (POINTS, 5)


def test_names_do_not_choose_a_few_rows_that_a_stray_row_cut_off():
    text = "place,t,d\na,1,2\nb,2,5\nc,no data,unknown\n" + "".join(f"e,{k},{k * k}\n" for k in range(9))
    with pytest.raises(ReadingQuestion, match="2 tables"):
        read(text, Choices(x="t", y="d"))
    assert len(points(text, range="A1:C13")) == 11


@pytest.mark.parametrize(
    "text",
    [
        f"t,d\n{ROWS}k,error\n4.71,0.03\n",
        ",t,d\n,1,2\n,2,4.5\n,3,6\n,5,11\nresolution,0.1,0.05\n",
        "run,t,d\na,1,2\nb,2,4.5\nc,3,6\nd,5,11\nUncertainty,0.1,0.05\n",
        "run,t,d\na,1,2\nb,2,4.5\nc,3,6\nd,5,11\nMean,2.75,5.9\nSpread,4,9\n",
    ],
)
def test_workings_that_touch_the_foot_of_a_table_are_asked_about(text):
    with pytest.raises(ReadingQuestion) as asked:
        read(text)
    assert asked.value.about == "totals"
    assert points(text, totals="omit") == POINTS


def test_a_second_run_through_the_same_x_needs_no_question():
    assert points(f"t,d\n{ROWS}\n1,2\n2,4.5\n") == POINTS + POINTS[:2]


def test_a_point_that_is_the_intercept_and_slope_by_chance_is_not_left_out_unasked():
    text = "x,y\n5,-8\n6,-10\n7,-12\n8,-14\n\n2,-2\n3,-4\n"
    with pytest.raises(ReadingQuestion):
        read(text)
    assert len(points(text, totals="keep")) == 6


@pytest.mark.parametrize(
    "text",
    ["given,,t,d\nm,0.25,1,2\ng,9.81,2,4.5\nL,1.2,3,6\n,,5,11\n", "t,,d\n1,7.7,2\n2,1.1,4.5\n3,,6\n5,,11\n"],
)
def test_a_short_column_with_no_name_is_neither_x_nor_y(text):
    assert points(text) == POINTS


def test_when_most_rows_give_no_point_it_is_asked():
    text = "t,d,u\n" + "".join(f"{k},{k if k < 3 else ''},{k * k}\n" for k in range(10))
    with pytest.raises(ReadingQuestion, match="Only 3 of 10 rows"):
        read(text)
    assert len(points(text, unused="omit")) == len(points(text, x="t", y="d")) == 3


def test_measured_rows_are_never_left_out_unasked():
    rng, asked = random.Random(0), 0
    for _ in range(1500):
        n, slope, places = rng.randint(3, 12), rng.choice([0.5, 1, 2, 3.7]), rng.randint(0, 2)
        xs = rng.sample(range(15), n) if rng.random() < 0.5 else range(1, n + 1)
        text = "\n".join(f"{x},{slope * x + rng.gauss(0, 0.4):.{places}f}" for x in xs)
        try:
            assert len(points(text)) == n, text
        except ReadingQuestion:
            asked += 1
    assert asked < 30


def test_a_value_and_its_sigma_become_two_columns():
    reading = read("I (A),V\n1,2.2 ± 0.1 V\n2,(4.1 ± 0.2) V\n3,6.3+-0.3 V")
    assert [(c.name, c.cells) for c in reading.table.columns[1:]] == [
        ("V (V)", ("2.2", "4.1", "6.3")),
        ("σ V (V)", ("0.1", "0.2", "0.3")),
    ]
    assert "σ V (V)" in reading.notes[0]


@pytest.mark.parametrize(
    ("cell", "value", "sigma"),
    [("2.2 ± 5 mV", ("V (V)", "2.2"), ("σ V (mV)", "5")), ("2.20(15)", ("V (V)", "2.20"), ("σ V (V)", "0.15"))],
)
def test_a_sigmas_unit_does_not_relabel_its_value(cell, value, sigma):
    columns = read(f"I,V (V)\n1,{cell}\n2,{cell}").table.columns
    assert [(column.name, column.cells[0]) for column in columns[1:]] == [value, sigma]


@pytest.mark.parametrize("cells", [("5%", "0.1", "15%"), ("500 mV", "1.4", "900 mV")])
def test_a_bare_number_does_not_take_its_neighbours_unit(cells):
    reading = read("x,y\n1,{}\n2,{}\n3,{}".format(*cells))
    assert [(line, "bare number" in str(why)) for line, why in reading.skipped] == [(3, True)]


@pytest.mark.parametrize(
    "name", ["std", "stdev L", "標準偏差", "SD", "s.e.", "SEM", "unc", "dL", "L_err", "Lerr", "u(L)"]
)
def test_an_uncertainty_is_not_fitted_as_y(name):
    assert read(f"L,{name},T\n1,0.1,2\n2,0.2,5").table.column("y").name == "T"


def test_an_even_series_is_not_its_own_sum():
    assert len(points("0,0\n10,5\n20,10\n30,15")) == 4


def test_a_cells_unit_outranks_its_heading():
    assert read("L (m),T\n5 cm,1\n7 cm,2").table.column("x").name == "L (cm)"


@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ("Depth,Yield\nfathom,bushel", ["Depth (fathom)", "Yield (bushel)"]),
        ("Operator,Bob\nDepth,Yield", ["Depth", "Yield"]),
        ("Pendulum,first try\nx,y", ["x", "y"]),
        ("Ann,Bob\nL (m),T (s)", ["L (m)", "T (s)"]),
    ],
)
def test_two_rows_of_words(headings, names):
    assert [column.name for column in read(f"{headings}\n{ROWS}").table.columns] == names


def test_names_that_are_one_short_are_asked_about():
    text = "t d\n1 1 2\n2 2 4.5\n3 3 6\n4 5 11"
    with pytest.raises(ReadingQuestion, match="Which column has no name"):
        read(text)
    assert points(text, unnamed="first", x="t", y="d") == points(text, x="2", y="3") == POINTS


@pytest.fixture(scope="module")
def styled(tmp_path_factory):
    """One sheet with a hidden column and row, percentages, a merged x and times past midnight, away from A1."""
    book, folder = openpyxl.Workbook(), tmp_path_factory.mktemp("books")
    sheet = book.active
    rows = [["id", "c", "y", "t"], [7, 0.05, 1, time(20)], [9, None, 2, timedelta(hours=28)], [4, 0.9, 99, time(1)]]
    for k, row in enumerate([*rows, [6, 0.07, 4, timedelta(hours=50)]], 3):
        for column, value, shown in zip("BCDE", row, ("General", "0.0%", '0"%"', "[h]:mm")):
            sheet[f"{column}{k}"], sheet[f"{column}{k}"].number_format = value, shown
    sheet.merge_cells("C4:C5")
    sheet.row_dimensions[6].hidden = sheet.column_dimensions["B"].hidden = True
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_a_workbook_reads_as_it_looked(styled, kind):
    if kind != "xlsx":
        if not shutil.which("soffice"):
            pytest.skip("LibreOffice is not installed")
        profile = f"-env:UserInstallation={(styled.parent / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, styled.name]
        subprocess.run(command, cwd=styled.parent, check=True, capture_output=True)
    data = styled.with_suffix(f".{kind}").read_bytes()
    assert (points(data), reasons(data)) == ([(5, 1), (5, 2), (7, 4)], {6: "hidden_row"})
    assert (read(data).table.column("x").name, str(read(data).area)) == ("c (%)", "B3:E7")
    assert [x for x, _ in points(data, x="t", y="y")] == [20 * 3600, 28 * 3600, 50 * 3600]
    assert (90, 99) in points(data, hidden_rows=True)


def test_a_time_that_passes_midnight_in_a_cell_that_shows_only_the_time():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for k, days in enumerate([0.75, 1.0, 1.25], 1):
        book.active.append([days, k])
        book.active[f"A{k}"].number_format = "h:mm"
    book.save(file)
    assert points(file.getvalue()) == [(18 * 3600, 1), (24 * 3600, 2), (30 * 3600, 3)]


def test_tables_are_described_by_title_names_and_place():
    sheet = split("Steel\nt,d\n7,7\n8,9\n\nBrass\nt,d\n1,2\n2,4")
    assert [sheet.describe(k) for k in (1, 2)] == ["Steel · t, d (A1:B4)", "Brass · t, d (A6:B9)"]


@pytest.mark.parametrize(
    "text",
    [
        "firm,t,d\nA,1,2\nB,2,4.5\nC,3,6\nD,5,11\nTotal,4,9",
        "index,t,d\nA,1,2\nB,2,4.5\nC,3,6\nD,5,11\nIndustrial Average,4,9",
        "index,t,d\nA,1,2\nB,2,4.5\nC,3,6\nD,5,11\nIndustrial Average,2.75,20",
        "who,t,d\nA,1,2\nB,2,4.5\nC,3,6\nD,5,11\nMean,2.75,5.875\nSD,1.71,3.79\nRSD (%),62.1,64.6",
        "who,t,d\nA,1,2\nB,2,4.5\nC,3,6\nD,5,11\nMean,2.75,5.875\nSD,1.71,3.79\n,62.1,64.6",
        f"t,d,note\n{ROWS}11,25,Total",
        f"t,d,note\n{ROWS.replace(chr(10), ',ok' + chr(10))}1.71,3.8,SD",
        f"t,d,\n{ROWS}0.28,0.93,standard error",
    ],
)
def test_a_last_row_that_may_be_a_point_or_a_result_is_asked_about(text):
    with pytest.raises(ReadingQuestion):
        read(text)
    assert points(text, totals="omit") == POINTS
    assert len(points(text, totals="keep")) == len(POINTS) + 1
