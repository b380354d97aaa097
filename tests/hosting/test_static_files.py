import json
import re


def test_collected_modules_import_each_other_by_their_hashed_names(ready_home):
    """Or a page that is kept for offline could run with part of another release."""
    folder = ready_home / "static"
    names = json.loads((folder / "staticfiles.json").read_text(encoding="utf-8"))["paths"]
    hashed = {folder / name for name in names.values()}
    ours = [
        name
        for name in names
        if name.endswith(".js") and (name.count("/") == 0 or name.startswith(("offline/", "play/")))
    ]
    imported = [
        ((folder / name).parent / found).resolve()
        for name in ours
        for found in re.findall(
            r"""(?:from |import[ (])["'`]([./][^"'`]+)""",
            (folder / names[name]).read_text(encoding="utf-8"),
        )
    ]
    assert len(imported) > 10
    assert set(imported) <= hashed
