"""Taking in the folder that version 1 of the page kept. Its grades folders open as they are."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

from gravitykit.web.teachers.classes import DOWNLOAD, FILES, GRADEBOOK, SHEET, Class, move
from gravitykit.web.teachers.hacks import Hacks


def adopt(
    old: Path, hacks: Hacks, new_class: Callable[[], Class], new_number: Callable[[], int]
) -> list[Class]:
    """Move its hacks and classes in beside those that are here. The one that was open is last."""
    taken = [*hacks.own]
    renamed = {path.name: hacks.take(path, taken) for path in sorted(old.glob("hacks/*.ipynb"))}
    for path in list(old.glob("hacks/*")):
        move(path, hacks.folder / path.name)
    last = (old / "open.txt").read_text() if (old / "open.txt").exists() else "1"
    adopted = {}
    folders = [path.parent for path in old.glob("classes/*/about.json")]
    for folder in sorted(folders, key=lambda each: int(each.name)):
        was, kept = json.loads((folder / "about.json").read_bytes()), new_class()
        parcels = parcels_in(folder, was["download"], was["gradebook"])
        if not parcels:
            continue
        for kind, paths in parcels:
            kept.add(new_number(), kind, paths)
        for reports in list(folder.glob("*-grades")):
            hack = reports.name.removesuffix("-grades")
            shutil.move(reports, kept.folder / f"{renamed.get(hack, hack)}-grades")
        about = kept.about
        about.hack, about.seemed = renamed.get(was["hack"], was["hack"]), was["seemed"]
        about.seemed = hacks.title_of(about.seemed)
        about.column, about.seconds = was["column"], was["seconds"]
        kept.save()
        if folder.name == last and (old / "typed.json").exists():
            move(old / "typed.json", kept.typing)
        adopted[folder.name] = kept
    return [adopted[name] for name in sorted(adopted, key=last.__eq__)]


def parcels_in(folder: Path, download: str, gradebook: str) -> list[tuple[str, list[Path]]]:
    """It kept the latest zip, all loose files together, and no record of which came first."""

    def dropped_at(paths: list[Path]) -> float:
        files = [each for path in paths for each in [path, *path.rglob("*")] if each.is_file()]
        return max(file.stat().st_mtime for file in files)

    work = [(FILES, loose)] if (loose := [*folder.glob("loose/*")]) else []
    if (folder / "download.zip").exists():
        work.append((DOWNLOAD, [(folder / "download.zip").rename(folder / download)]))
    tables = {GRADEBOOK: folder / "gradebook" / gradebook, SHEET: folder / "dropped-grades.csv"}
    parcels = sorted(work, key=lambda parcel: dropped_at(parcel[1]))
    return parcels + [(kind, [path]) for kind, path in tables.items() if path.is_file()]
