"""Dallas in words and figures: a record's costliest turns, and how bots did against each other."""

from collections.abc import Collection, Sequence

from engine.dallas import review
from engine.dallas.game import Game
from engine.dallas.view import Investment, View
from engine.money import short_dollars
from engine.records import Place, to_record
from engine.reports import Progress, Report, Trial, words
from engine.simulation import MAX_ROUNDS, play_dallas, rate_interval


def costliest(game: Game, seat: int, stood_in: Collection[Place], progress: Progress) -> list[Report]:
    suspects = map(review.glance, progress(review.decisions(game, seat, stood_in)))
    return list(map(_turn, review.costliest(suspects)))


def _turn(mistake: review.Mistake) -> Report:
    place, turn, view, played, _ = mistake.decision
    figures: dict[str, object] = {
        "round": place.round + 1,
        "turn": turn,
        "move": place.move + 1,
        "view": _view(view),
        "played": words(played),
        "better": words(mistake.better),
        "why": mistake.why,
        "chance": round(mistake.chance, 4),
        "better_chance": round(mistake.better_chance, 4),
        "cost": round(mistake.cost, 4),
    }
    lines = [
        f"Round {place.round + 1}, turn {turn} (move {place.move + 1}): "
        f"the chance to win was {mistake.chance:.0%}, and could have been {mistake.better_chance:.0%}",
        *(f"  seat {seat}  {_seat(view, seat)}" for seat in range(view.players)),
        f"  row     {' '.join(words(view.row)) or 'empty'}",
        f"  hand    {' '.join(words(view.hand))}",
        f"  played  {'; '.join(words(played))}",
        f"  tycoon  {'; '.join(words(mistake.better))}",
        f"  why     {mistake.why}",
    ]
    return Report(figures, lines)


def _view(view: View) -> dict[str, object]:
    investments = [
        it._asdict() | {"kind": it.kind.name.lower(), "cards": words(it.cards)} for it in view.investments
    ]
    counts = ("hand_sizes", "ewing_counts", "deck_size", "ewing_deck_size", "totals", "target")
    cards = {"hand": words(view.hand), "row": words(view.row), "investments": investments}
    return cards | {key: getattr(view, key) for key in counts}


def _seat(view: View, seat: int) -> str:
    summary = f"{short_dollars(view.totals[seat])} banked, {view.hand_sizes[seat]} in hand"
    return "; ".join([summary, *map(_investment, view.owned_by(seat))])


def _investment(it: Investment) -> str:
    return f"#{it.number} {it.kind.label} {short_dollars(it.worth)}{' protected' if it.protected else ''}"


def trial(bots: Sequence[str], seed: str) -> Trial:
    game = play_dallas(bots, seed)
    return Trial({"": to_record(game)}, game.winner)


def summary(bots: Sequence[str], winners: Sequence[int | None]) -> Report:
    games = len(winners)
    wins = [winners.count(seat) for seat in range(len(bots))]
    intervals = [rate_interval(won, games) for won in wins]
    unfinished = games - sum(wins)
    lines = ["seat  bot            wins    rate  95% interval"]
    for seat, (bot, won, (low, high)) in enumerate(zip(bots, wins, intervals, strict=True)):
        lines.append(f"{seat:4}  {bot:10}  {won:7,}  {won / games:6.1%}  {low:.1%} to {high:.1%}")
    if unfinished:
        lines.append(f"{unfinished:,} had no winner after {MAX_ROUNDS} rounds.")
    rates = [won / games for won in wins]
    return Report({"wins": wins, "unfinished": unfinished, "rates": rates, "intervals": intervals}, lines)
