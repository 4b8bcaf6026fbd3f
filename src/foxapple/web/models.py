"""The JSON of requests and of the public answers. Only types are checked here: the tables and the
games judge the values, in any letter case and in the player's language."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from foxapple.core.seats import Seat

Object = dict[str, Any]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(_Request):
    """Further fields, which the page sends, are private."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "duet", "partner": "easy"}]})

    game: str | None = Field(
        None, description="apples or duet. A script must give it.", examples=["apples", "duet"]
    )
    options: Object | None = Field(
        None, description='The flags by name, such as {"dog": true} or {"rules": "full"}.'
    )
    partner: str = Field(
        "easy",
        description="random, easy, medium or expert; friend; or local, for two at one screen.",
        examples=["random", "friend", "local"],
    )
    first: str | None = Field("A", description="Who starts: A or B. With null, it is drawn.")
    names: dict[str, str | None] | None = Field(None, description="The players' names, by seat.")
    seed: int | None = Field(None, description="Repeats the deal. Refused with a friend.")
    pause: bool = Field(False, description="Hide the Duet's next hands until both are ready.")
    seat: str | None = None
    open_tricks: bool = False
    series: Object | None = None
    duplicate: bool = False
    deal: str | None = None
    deal_for: str | None = None
    date: str | None = None
    hints_for: list[str] | None = None
    record: Object | str | None = None
    at: int | None = None


class Join(_Request):
    invite: str = Field(description="From the answer that created the table.")
    name: str | None = Field(None, description="The joining player's name.")


class Move(_Request):
    move: str = Field(description="One of the view's legal moves.", examples=["c3", "A D7"])
    version: int = Field(description="The version of the view that the move was chosen from.")


class Rematch(_Request):
    same_deal: bool = False


class Coach(_Request):
    seats: list[str]


class Answer(_Request):
    accept: bool


class Phrase(_Request):
    phrase: str


class Study(_Request):
    record: Object | str
    seat: str | None = None


class Options(_Request):
    game: str
    options: Object | None = None


class Text(_Request):
    text: Annotated[str, Field(min_length=1, max_length=500, pattern=r"^[ -~]+$")]


class Seating(BaseModel):
    id: str = Field(description="The table.")
    seat: Seat = Field(description="The caller's seat.")
    token: str = Field(description="Opens that seat: send it as Authorization: Bearer TOKEN.")
    invite: str | None = Field(None, description="With a friend: seats one person, once.")
    tokens: dict[Seat, str] | None = Field(None, description="At a local table: both seats'.")


class View(BaseModel):
    """What one seat may know. It has more fields, which are private."""

    version: int = Field(description="Grows with every change.")
    seat: Seat | None = Field(description="The caller's seat; null for a spectator.")
    legal: list[str] = Field(description="The caller's moves; empty while it must wait.")
    to_act: list[Seat] = Field(description="The seats that have a legal move.")
    result: Object | None = Field(description="Null until the game is over.")
    position: str | None = Field(None, description="22 Apples; null until the row is chosen.")
    hand: list[str] = Field([], description="The Duet: the caller's cards.")
    decree: str | None = Field(None, description="The Duet: the card whose suit is trump.")


class Record(BaseModel):
    """A record's file. The deal is in `start` (22 Apples), or `first` and `deals` (the Duet)."""

    format: Literal["foxapple"] = Field(description="Always foxapple.")
    version: int = Field(description="The format's version.")
    game: str = Field(description="apples or duet.")
    moves: list[str] = Field(description="Every move, in order.")


class Refusal(BaseModel):
    detail: str = Field(description="The cause, in English.")
    error: Object = Field(description="The cause as data: a catalogue's key, and its params.")
