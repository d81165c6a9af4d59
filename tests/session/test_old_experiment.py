import json

import pytest
from msgspec.structs import replace

from lsq.session import addresses
from lsq.tables.table import Table
from lsq.teaching.experiments import at_stage
from lsq.workspace import saved
from lsq.workspace.document import Document
from lsq.workspace.state import Workspace


@pytest.mark.parametrize("stage", ["ask", "try", "explain"])
def test_the_six_points_that_hits_once_had_give_way_to_its_seven(stage):
    six = Document(Table.of([("x", list("123456")), ("y", [*"12345", "11"])]))
    work = Workspace(activity=replace(at_stage(None, "hits", stage), scratch=six))
    old = json.dumps(json.loads(saved.save(work)) | {"version": 2}).encode()
    assert len(addresses.open_saved(old).shown.table.points.x) == 7
