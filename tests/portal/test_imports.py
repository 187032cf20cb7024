import tomllib
from graphlib import TopologicalSorter

import grimp

from hosting.environment import ASSETS


def test_no_files_import_each_other_however_long_the_way_round():
    project = tomllib.loads((ASSETS / "pyproject.toml").read_text())
    graph = grimp.build_graph(*project["tool"]["importlinter"]["root_packages"], cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 300
