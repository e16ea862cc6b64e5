import json
import zipfile

from tests.hub.running import pillion


async def test_each_zip_is_whole_and_has_a_reason_for_each_permission(tmp_path):
    assert (await pillion(tmp_path / "data", "extensions", "--zips", str(tmp_path))).returncode == 0
    reasons, zips = json.loads((tmp_path / "permissions.json").read_text()), list(tmp_path.glob("*.zip"))
    assert len(zips) == 4
    for path in zips:
        with zipfile.ZipFile(path) as archive:
            manifest, names = json.loads(archive.read("manifest.json")), set(archive.namelist())
        background = manifest["background"]
        scripts = background["scripts"] if "firefox" in path.name else [background["service_worker"]]
        assert {*scripts, manifest["icons"]["128"], manifest["action"]["default_popup"]} <= names
        assert "key" not in manifest
        assert len(manifest["description"]) <= 132
        asked = {one for field, listed in manifest.items() if field.endswith("permissions") for one in listed}
        assert asked <= reasons[path.name.split("-")[1]].keys()
