"""Installs a plug-in for one test, as pip would."""


def install_entry_points(folder, monkeypatch, groups, package="maker"):
    """`groups` maps an entry point group to its names, each with a "module:Class"."""
    info = folder / f"{package}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    sections = (f"[{group}]\n" + "".join(f"{a} = {b}\n" for a, b in names.items()) for group, names in groups.items())
    (info / "entry_points.txt").write_text("\n".join(sections))
    monkeypatch.syspath_prepend(folder)
