"""The JSON that the API takes and gives."""

import json
from typing import Any, Self, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model, field_validator, model_validator

from ..analysis import Record, ScoredSpan, Text

MAX_TEXTS = 1000


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str | int | None = Field(None, description='Default: the position, from "1".')
    meta: dict[str, Any] = Field(default_factory=dict, description="Comes back in the record.")

    @field_validator("meta")
    @classmethod
    def _is_json(cls, meta: dict[str, Any]) -> dict[str, Any]:
        json.dumps(meta, allow_nan=False)  # Python's parser lets NaN in
        return meta

    def source(self, text: str, position: int) -> Text:
        return Text(str(position if self.id is None else self.id), text, self.meta)


class Document(_Fields):
    text: str


class Query(_Fields):
    """Either `text`, with `id` and `meta` if you like, or `texts`."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "These vermin are waging war on our nation."}]}
    )

    text: str | None = None
    texts: list[Document | str] | None = Field(None, description=f"Up to {MAX_TEXTS:,}.")

    @model_validator(mode="after")
    def _is_one_or_many(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError('give either "text" or "texts"')
        if self.texts is not None and (self.id is not None or self.meta):
            raise ValueError('"id" and "meta" go inside each of the "texts"')
        return self

    def sources(self) -> list[Text]:
        if self.text is not None:
            return [self.source(self.text, 1)]
        return [
            Text(str(position), item) if isinstance(item, str) else item.source(item.text, position)
            for position, item in enumerate(self.texts or (), start=1)
        ]


def _model_of(fields: type, **replaced: Any) -> Any:
    """Before Python 3.12, pydantic cannot read a `typing.TypedDict`."""
    return create_model(fields.__name__, **get_type_hints(fields) | replaced)


_SpanModel = _model_of(ScoredSpan)
RecordModel = _model_of(Record, spans=list[_SpanModel])  # type: ignore[valid-type]
