"""The key that the hub shares with each handset."""

import json
from pathlib import Path

from kemps.support import folders
from kemps.support.errors import UserError
from kemps.support.files import read_json
from kemps.support.phrases import phrase
from kemps_core.protocol.channel import KEY_SIZE

FORMAT_VERSION = 1
MAX_FILE_SIZE = 256 * 1024


def keys_path() -> Path:
    return folders.config_dir() / "keys.json"


class Keyring:
    """It is empty until `reload`. Without a path, the keys last as long as the process."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._saved: dict[bytes, bytes] = {}
        self._unsaved: dict[bytes, bytes] = {}

    @classmethod
    def of_this_user(cls) -> "Keyring":
        keyring = cls(keys_path())
        keyring.reload()
        return keyring

    def get(self, handset_id: bytes) -> bytes | None:
        return self._unsaved.get(handset_id) or self._saved.get(handset_id)

    def put(self, handset_id: bytes, key: bytes) -> None:
        """If this raises UserError the key is not saved, but still holds until the hub stops."""
        self._unsaved[handset_id] = key
        if self._path:
            with folders.updating(self._path):
                self.reload()
                keys = self._saved | self._unsaved
                written = {known.hex(): secret.hex() for known, secret in keys.items()}
                document = {"version": FORMAT_VERSION, "keys": written}
                folders.write_private(self._path, json.dumps(document, indent=2) + "\n")
            self._saved, self._unsaved = keys, {}

    def reload(self) -> None:
        """Takes in what another process, such as `kemps flash`, has added."""
        if not self._path or not self._path.exists():
            return
        match read_json(self._path, MAX_FILE_SIZE):
            case {"version": 1, "keys": dict(keys)} if all(map(_is_entry, keys.items())):
                self._saved |= {bytes.fromhex(id_): bytes.fromhex(key) for id_, key in keys.items()}
            case {"version": int(version)} if version > FORMAT_VERSION:
                raise UserError(
                    phrase("{path} is from a newer Kemps. Update this one.", path=self._path)
                )
            case _:
                raise UserError(
                    phrase(
                        "{path} is damaged. Move it away, then pair the handsets again.",
                        path=self._path,
                    )
                )


def _is_entry(entry: tuple[str, str]) -> bool:
    try:
        return bool(bytes.fromhex(entry[0])) and len(bytes.fromhex(entry[1])) == KEY_SIZE
    except (TypeError, ValueError):
        return False
