"""Inside a kernel: a question's answers as they stood when its ``check`` cell ran."""

import hashlib
import pickle
from collections.abc import Iterable, Sequence
from typing import Any

from genlib.coursework.checks import copies


class Moment:
    """Every name's value, with copies of the answers, since those may be altered in place."""

    def __init__(self, namespace: dict[str, Any], answers: Sequence[str]) -> None:
        self._bound = dict(namespace)
        self._digests = {name: _digest(namespace[name]) for name in answers if name in namespace}
        memo = copies.sharing(copies.reach(namespace, answers))
        kept = {name: copies.copied(namespace[name], memo) for name in self._digests}
        history = list(namespace.get("_ih", []))  # bans are judged on the cells run so far
        self.values = self._bound | kept | {"_ih": history}

    def changed(self, namespace: dict[str, Any], names: Iterable[str]) -> list[str]:
        """Of all that these names reached then, what has since been replaced or altered."""
        with copies.bound(namespace, self._bound):
            reached = copies.reach(namespace, names).names
        replaced = {n for n in reached if namespace.get(n, ...) is not self._bound[n]}
        digests = self._digests.items()
        altered = {n for n, then in digests if n in reached and _digest(self._bound[n]) != then}
        return sorted(replaced | altered)


def _digest(value: Any) -> bytes | None:
    try:
        return hashlib.sha256(pickle.dumps(value)).digest()
    except Exception:  # each type refuses in its own way
        return None
