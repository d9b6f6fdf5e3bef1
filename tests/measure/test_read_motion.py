"""Files written here in each program's layout, all of one throw whose numbers are known."""

import zipfile

import numpy as np
import pytest

from gravitykit import read_motion

T = np.arange(12) / 20
X = 0.25 + 1.5 * T
Y = 2 - 4.905 * T**2
OTHER = 1 - 0.81 * T**2
VY = -9.81 * T


def java(value):
    """As Tracker and phyphox write a number: 1.950950000E0."""
    digits, power = f"{value:.9E}".split("E")
    return f"{digits}E{int(power)}"


def rows(*columns, between=",", write="{:.8f}".format, comma=False, end=""):
    def cell(value):
        text = value if isinstance(value, str) else write(value)
        return text.replace(".", ",") if comma else text

    return "".join(between.join(map(cell, row)) + end + "\n" for row in zip(*columns, strict=True))


def vernier_text(name, y):
    top = f"Vernier Format 2\ndrop.cmbl 5/5/2019 9:37:43 .\n{name}\n"
    return top + "Time\tPosition\tVelocity\nt\tx\tv\ns\tm\tm/s\n\n" + rows(T, y, VY, between="\t")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, *run, encoding="utf-8", **columns):
        (tmp_path / "drop.csv").write_bytes(text.encode(encoding))
        return read_motion("drop.csv", *run, **columns)

    return read


def is_the_throw(motion, x=None):
    assert motion.t == pytest.approx(T) and motion.y == pytest.approx(Y)
    assert motion.x is None if x is None else motion.x == pytest.approx(x)
    return True


WITH_X = {
    "Tracker": "mass_A\nt\tx\ty\n" + rows(T, X, Y, between="\t", write=java),
    "Tracker 6": ",mass A,,\nt,x,y,\n" + rows(T, X, Y, write=java, end=","),
    "Tracker in Germany": "Masse_A\nt;x;y\n" + rows(T, X, Y, between=";", write=java, comma=True),
    "Tracker, spaces": "mass_A\nt x y\n" + rows(T, X, Y, between=" ", write=java, comma=True),
    "Tracker, more columns": "mass_A\nt,x,y,v_{x},vy,pixelx,frame\n" + rows(T, X, Y, T, VY, T, T),
    "Logger Pro video": ",".join(
        f'"VideoAnalysis: {title}"'
        for title in ["Time (s)", "X (m)", "Y (m)", "X Velocity (m/s)", "Y Velocity (m/s)"]
    )
    + "\n"
    + rows(T, X, Y, T, VY),
    "named axes": "Time (s),x-Position (m),y-Position (m)\n" + rows(T, X, Y),
    "notes above": "Name: Sam,Period 3\nTIME,X,Y\n" + rows(T, X, Y),
}
ONLY_Y = {
    "Logger Pro": '"Latest: Time (s)","Latest: Position (m)","Latest: Velocity (m/s)"\n'
    + rows(T, Y, VY),
    "Graphical Analysis": "Data Set 1:Time(s),Data Set 1:Position(m)\n" + rows(T, Y),
    "Vernier text": vernier_text("Latest", Y),
    "Capstone": '"Date and Time Run #1","Time (s) Run #1","Position, Ch 1+2 (m) Run #1"\n'
    + rows(["2024-05-01 10:31:02"] * 12, T, Y),
    "DataStudio": "Position, Ch 1&2, Run #1\nTime ( s )\tPosition ( m )\n"
    + rows(T, Y, between="\t"),
    "phyphox": '"Time (s)";"Distance (mm)"\n'
    + rows(T, 1000 * Y, between=";", write=java, comma=True),
    "notes and a mean": "Ball drop\nTime,10:32\nmass (kg),0.058\n,,\n,time / s,height / cm\n"
    + rows([""] * 12, T, 100 * Y)
    + ",,\n,mean,148.3\n",
    "units in their own row": "Time,Height\n(ms),(ft)\n" + rows(1000 * T, Y / 0.3048),
    "units in the cells": "time,height\n"
    + rows([f"{t} s" for t in T], [f"{y}cm" for y in 100 * Y]),
    "full-width brackets": "t（ms）,y（cm）\n" + rows(1000 * T, 100 * Y),
    "units after underscores": "time_ms,height_cm\n" + rows(1000 * T, 100 * Y),
    "only units to go by": "Aika [s];Korkeus [m]\n" + rows(T, Y, between=";", comma=True),
    "quoted decimal commas": "t,y\n" + rows(T, Y, write='"{:.8f}"'.format, comma=True),
    "position first, newest first": "Height in m,Time in s\n" + rows(Y[::-1], T[::-1]),
    "a column of working": "t (s),t² (s²),h (m),error in h (m)\n" + rows(T, T**2, Y, T),
    "aligned with spaces": "time (s)   height (m)\n" + rows(T, Y, between="    "),
}
TWO_RUNS = {
    "mass B": "#multi:\n,mass A,,mass B,,\nt,x,y,x,y,\n" + rows(T, T, OTHER, X, Y, end=","),
    "Latest": "Run 1: Time (s),Run 1: Position (m),Latest: Time (s),Latest: Position (m)\n"
    + rows(T + 5, OTHER, T, Y),
    "Run #7": "Time (s) Run #3,Position (m) Run #3,Time (s) Run #7,Position (m) Run #7\n"
    + rows(T + 5, OTHER, T, Y),
    "Run #2": "Run #1,Run #1,Run #2,Run #2\nTime (s),Position (m),Time (s),Position (m)\n"
    + rows(T + 5, OTHER, T, Y),
    "Second go": vernier_text("First go", OTHER) + "\n" + vernier_text("Second go", Y),
    "Trial 2": "Time (s),Trial 1 (m),Trial 2 (m)\n" + rows(T, OTHER, Y),
    "trial 2": "trial,t,y\n" + rows(["1"] * 12, T, OTHER) + rows(["2"] * 12, T, Y),
    "Run 2": "y,t,,y,t\n" + rows(OTHER, T + 5, [""] * 12, Y, T),
    "Height (m)": "Time (s),Distance (m),Height (m)\n" + rows(T, OTHER, Y),
}


@pytest.mark.parametrize("layout", WITH_X)
def test_layouts_with_two_positions(read, layout):
    assert is_the_throw(read(WITH_X[layout]), X)


@pytest.mark.parametrize("layout", ONLY_Y)
def test_layouts_with_one_position(read, layout):
    assert is_the_throw(read(ONLY_Y[layout]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows(read, encoding):
    text = "Zeit (s)\tHöhe (m)\n" + rows(T, Y, between="\t", comma=True)
    assert is_the_throw(read(text.replace("\n", "\r\n"), encoding=encoding))


@pytest.mark.parametrize("name", TWO_RUNS)
def test_several_runs_are_listed_and_then_chosen_by_name(read, name):
    with pytest.raises(ValueError, match=r"2 sets of positions.*Which one\?.*run=") as asked:
        read(TWO_RUNS[name])
    assert repr(name) in str(asked.value)
    assert is_the_throw(read(TWO_RUNS[name], name.upper()), X if name == "mass B" else None)


def test_a_number_is_the_one_in_a_runs_name_or_else_its_place(read):
    assert is_the_throw(read(TWO_RUNS["Run #7"], 7))
    assert is_the_throw(read(TWO_RUNS["mass B"], 2), X)
    assert is_the_throw(read("t,y\n" + rows(T, OTHER) + rows(T, Y), 2))
    with pytest.raises(ValueError, match="no run called 2. Its runs are 'Run #3', 'Run #7'"):
        read(TWO_RUNS["Run #7"], 2)


def test_gaps_are_left_out_and_a_short_run_ends_early(read):
    text = "Time (s) Run #1,Position (m) Run #1,Time (s) Run #2,Position (m) Run #2\n"
    text += "0,,0,5\n0.1,2,0.1,NaN\n\n0.2,1,0.2,3\n,,0.3,2\n"
    assert (read(text, 1).t.tolist(), read(text, 1).y.tolist()) == ([0.1, 0.2], [2, 1])
    assert (read(text, 2).t.tolist(), read(text, 2).y.tolist()) == ([0, 0.2, 0.3], [5, 3, 2])


def test_the_zip_that_phyphox_exports(tmp_path):
    with zipfile.ZipFile(tmp_path / "Depth.zip", "w") as archive:
        archive.writestr("Raw Data.csv", ONLY_Y["phyphox"])
        archive.writestr("meta/time.csv", '"event","experiment time","system time"\nSTART,0,17\n')
    assert is_the_throw(read_motion(tmp_path / "Depth.zip"))


def test_columns_that_it_cannot_tell_are_listed_and_then_named(read):
    with pytest.raises(ValueError, match="Which column.*t=.*'when', 'where'"):
        read("when,where\n" + rows(T, Y))
    assert is_the_throw(read("when,where\n" + rows(T, Y), t="When", y="where"))
    with pytest.raises(ValueError, match="choosing from 1, 2, 3"):
        read(rows(T, X, Y))
    assert is_the_throw(read(rows(T, X, Y), t=1, x=2, y=3), X)


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        (
            '"Time (s)","Acceleration x (m/s^2)","Acceleration y (m/s^2)"\n' + rows(T, X, Y),
            {},
            r"no positions.*'Acceleration y \(m/s\^2\)'",
        ),
        ("t,y (px)\n" + rows(T, Y), {}, r"no positions in metres.*'y \(px\)'"),
        ("t,v (m/s)\n" + rows(T, Y), {"y": "v"}, "is in m/s, which is not a length"),
        ("t,y\n" + rows(T, Y), {"y": "z"}, "no column of numbers called 'z'.*'t', 'y'"),
        ("t,y\n" + rows(T, Y, comma=True), {}, "more numbers in a row than it has titles"),
        ("t,y\n0,2\n0.1,1.9o\n0.2,1.8\n", {}, "Line 3 of drop.csv has '1.9o' under 'y'"),
        ('t (ms),y\n950,2.5\n"1,000",1.9\n', {}, "Line 3.*Is that 1000, or about 1?"),
        ("t (ms);y\n950;2\n1.000;1\n", {}, "Line 3.*Is that 1000"),
        ("Frame,y\n1,2\n2,1\n", {"t": "frame"}, "counts frames. Divide"),
        ("t,y\n0:01.5,2\n0:02.5,1\n", {}, "61.5, not 1:01.5"),
        ("t,y\n", {}, "no table of numbers"),
        ("", {}, "no table of numbers"),
        ("PK\x03\x04", {}, "save it as CSV"),
        ("t,y\n0,1" + ",1" * 2000, {}, "limit is 1,000 columns"),
    ],
)
def test_what_cannot_be_read_is_explained(read, text, columns, message):
    with pytest.raises(ValueError, match=message):
        read(text, **columns)


def test_the_wrong_file_is_explained(read, tmp_path):
    read(ONLY_Y["phyphox"])
    with pytest.raises(ValueError, match="Did you mean 'drop.csv'"):
        read_motion("Drop")
    (tmp_path / "ball.trk").write_text("<xml/>")
    with pytest.raises(ValueError, match="Tracker's own kind of file.*export"):
        read_motion("ball.trk")


def test_several_files_are_the_runs_of_one_experiment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = ["IMG_2.csv", "IMG_1.csv"]
    for height, file in enumerate(files, start=1):
        (tmp_path / file).write_text(f"t,y\n0,{height}\n1,0\n")
    assert [read_motion(files, run=run).y[0] for run in np.array([1, 2])] == [1, 2]
    assert read_motion(files, run="IMG_1.csv").y[0] == 2
    for given, run, message in [
        (files, None, "Which run.*'IMG_2.csv', 'IMG_1.csv'"),
        (files, 3, "no run 3"),
        (files * 2, 1, "in the list twice"),
        (files[0], np.int64(2), r"no run 2\. .*in a list"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_motion(given, run=run)


@pytest.mark.parametrize("row", ["0.5   125", "0,5   125", "0.5\t125"])
def test_a_table_can_be_typed_in_a_cell(row):
    between = "\t" if "\t" in row else "   "
    typed = read_motion(f"\n    time (s){between}height (cm)\n    0{between}150\n    {row}\n")
    assert [*typed.t, *typed.y] == pytest.approx([0, 0.5, 1.5, 1.25])
