"""A move's reason in words: its aim, where the marker should land, and the risk."""

from __future__ import annotations

from collections.abc import Mapping

from foxapple.duet.rules.cards import card_name
from foxapple.duet.rules.notation import parse_move
from foxapple.duet.rules.previews import previews
from foxapple.duet.rules.view import View
from foxapple.duet.search.forecast import Forecast
from foxapple.locales import Message, Param


def explain(view: View, move: str, forecasts: Mapping[str, Forecast], sound: bool) -> Message:
    """The words suit a hint and a partner's play alike. Only a `sound` move is given an aim."""
    if view.phase == "forest":
        return _forest(view, move, sound)
    outlook = _outlook(view, move, forecasts[move])
    if not sound:
        return outlook
    return _say("both", first=_aim(view, move, forecasts), second=outlook)


def regret(view: View, move: str, better: str, forecasts: Mapping[str, Forecast]) -> Message:
    """What a move did, and what would have been better."""
    return _say(
        "regret",
        played=explain(view, move, forecasts, sound=False),
        better=_name(view, better),
        why=_contrast(view, forecasts[move], forecasts[better]),
        could=_percent(forecasts[better].chance),
        had=_percent(forecasts[move].chance),
    )


def _say(key: str, /, **params: Param) -> Message:
    return Message(f"coach.duet.{key}", params)


def _percent(share: float) -> int:
    """An estimate never claims to be certain."""
    return min(max(round(100 * share), 1), 99)


def _gem(view: View, forecast: Forecast) -> float:
    return sum(share for space, share in forecast.lands.items() if view.path.gems_at(space))


def _aim(view: View, move: str, forecasts: Mapping[str, Forecast]) -> Message:
    if len(forecasts) == 1:
        return _say("aim.forced")
    own, goal = forecasts[move], "later"
    if own.risk >= 0.5:
        avoidable = any(other.risk < 0.5 for other in forecasts.values())
        goal = "sacrifice" if avoidable else "cornered"
    elif _gem(view, own) >= 0.5:
        goal = "last-gem" if sum(view.path.gems) == 1 else "gem"
    elif any(_gem(view, other) >= _gem(view, own) + 0.4 for other in forecasts.values()):
        goal = "patience"
    elif any(other.risk >= own.risk + 0.25 for other in forecasts.values()):
        goal = "safety"
    aim = _say(f"aim.{goal}")
    return (
        aim if view.phase in ("play", "move") else _say("both", first=_deed(view, move), second=aim)
    )


def _deed(view: View, move: str) -> Message:
    """What an ability's move does."""
    assert view.decree
    seat, kind, target = parse_move(move)
    if kind == "foxes":
        return _say("deed.foxes.self" if target == seat else "deed.foxes.partner")
    if kind == "keep":
        return _say("deed.keep", suit=Message.of(f"suit.{view.decree[0]}"))
    if kind == "give":
        last = not any(card[0] == target[0] and card != target for card in view.hand)
        return _say("deed.give.last" if last else "deed.give", card=card_name(target))
    if target[0] == view.decree[0]:
        return _say("deed.swap.same", card=card_name(view.decree))
    return _say("deed.swap", card=card_name(view.decree), suit=Message.of(f"suit.{target[0]}"))


def _outlook(view: View, move: str, forecast: Forecast) -> Message:
    preview = previews(view).get(move, {"sure": False, "off": True})
    if not forecast.lands:
        return _say("off.sure" if preview["sure"] else "off.likely")
    space = max(forecast.lands, key=forecast.lands.__getitem__)
    if preview["sure"]:
        return _say("lands.gem" if view.path.gems_at(space) else "lands.sure", space=space)
    landing = _say("lands.likely", space=space, percent=_percent(forecast.lands[space]))
    if forecast.lands[space] >= 0.98:
        landing = _say("lands.expected" + ".gem" * bool(view.path.gems_at(space)), space=space)
    elif gem := _gem(view, forecast):
        landing = _say("both", first=landing, second=_say("gem", percent=_percent(gem)))
    if forecast.risk >= 0.005:
        risk = _say("risk", percent=_percent(forecast.risk))
    else:
        risk = _say("risk.slight" if preview["off"] else "risk.none")
    return _say("both", first=landing, second=risk)


def _forest(view: View, move: str, sound: bool) -> Message:
    path = view.path
    if view.options.defeat == "last-tile" and path.tiles == 1:
        return _say("forest.fatal")
    space = _covered(view, move)
    effect = _say("forest.gems" if path.gems_at(space) else "forest.empty", space=space)
    return _say("both", first=effect, second=_say("forest.better")) if sound else effect


def _covered(view: View, move: str) -> int:
    return view.path.outermost("A" if parse_move(move).target == "A" else "B")


def _contrast(view: View, played: Forecast, better: Forecast) -> Message:
    if played.risk >= better.risk + 0.1:
        return _say("because.safety")
    if _gem(view, better) >= _gem(view, played) + 0.15:
        return _say("because.gem")
    return _say("because.later")


def _name(view: View, move: str) -> Message:
    seat, kind, target = parse_move(move)
    match kind:
        case "foxes":
            return _say("move.foxes.self" if target == seat else "move.foxes.partner")
        case "keep":
            return _say("move.keep")
        case "move":
            space = view.path.marker + int(target)
            return _say("move.to", space=space) if view.path.is_open(space) else _say("move.off")
        case "forest":
            return _say("move.forest", space=_covered(view, move))
        case _:
            return _say(f"move.{kind}", card=card_name(target))
