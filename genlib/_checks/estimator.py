"""What lets our models and scikit-learn's stand in for each other."""

import copy
import functools
import importlib
import inspect
from collections.abc import Iterator
from typing import Any, ClassVar, Self


class Estimator:
    """Settings are the constructor's arguments. What `fit` learns has a name ending in "_"."""

    _kind: ClassVar[str]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the settings; if `deep`, also those of the parts, such as ``features__degree``."""
        params = {name: getattr(self, name) for name in _arguments(type(self).__init__)}
        for name, part in list(params.items()):
            if deep and hasattr(part, "get_params"):
                params |= {f"{name}__{key}": value for key, value in part.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change settings, named as in `get_params`."""
        for key in sorted(params):  # a part is replaced before its own settings are changed
            if key not in self.get_params():
                raise ValueError(f"{self!r} has no setting {key!r}: try {list(self.get_params())}.")
            name, _, inner = key.partition("__")
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def _require_fit(self, attribute: str) -> None:
        if attribute not in vars(self):
            raise ValueError(f"This {type(self).__name__} has not been fitted. Call .fit first.")

    @property
    def _estimator_type(self) -> str | None:
        """What scikit-learn asked before version 1.6, which brought the tags below."""
        return None if self._kind == "transformer" else self._kind

    def __sklearn_tags__(self) -> Any:
        utils = importlib.import_module("sklearn.utils")  # only scikit-learn calls this method
        return utils.Tags(
            estimator_type=self._estimator_type,
            target_tags=utils.TargetTags(required=self._estimator_type is not None),
            **{f"{self._kind}_tags": getattr(utils, f"{self._kind.title()}Tags")()},
        )


class Chooser(Estimator):
    """It stands for one of its `models`: the chosen `model_`, or before that the first."""

    def __getattr__(self, name: str) -> Any:
        """Offer these only when the chosen model does, since callers ask with `hasattr`."""
        if name not in ("classes_", "predict_proba", "decision_function", "score"):
            raise AttributeError(f"TunedModel has no attribute {name!r}. Has it been fitted?")
        return getattr(vars(self).get("model_", self._first), name)

    @property
    def _first(self) -> Any:
        return next(iter(self.get_params(deep=False)["models"].values()))

    @property
    def _estimator_type(self) -> str | None:
        return getattr(self._first, "_estimator_type", None)

    def __sklearn_tags__(self) -> Any:
        return self._first.__sklearn_tags__()


def fresh_copy(model: Any) -> Any:
    """Return a model with the same settings that has learnt nothing.

    An object that does not declare its settings can only be copied whole, so pass it unfitted.
    """
    if model is None or isinstance(model, int | float | str | type):
        return model
    if type(model) in (list, tuple):
        return type(model)(map(fresh_copy, model))
    if type(model) is dict:
        return {key: fresh_copy(value) for key, value in model.items()}
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    if hasattr(model, "get_params"):
        return type(model)(**fresh_copy(model.get_params(deep=False)))
    return copy.deepcopy(model)


def has_scores(model: Any) -> bool:
    return hasattr(model, "predict_proba") or hasattr(model, "decision_function")


def parts(model: Any) -> Iterator[Any]:
    """A model, and every model or feature map among its settings, however deep."""
    if type(model) in (list, tuple):
        for item in model:
            yield from parts(item)
    elif hasattr(model, "fit") and not isinstance(model, type):
        yield model
        if hasattr(model, "get_params"):
            yield from parts(list(model.get_params(deep=False).values()))


@functools.cache
def _arguments(constructor: Any) -> list[str]:
    return list(inspect.signature(constructor).parameters)[1:]
