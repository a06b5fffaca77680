"""Playing by offers alone, as any front end does."""

from referee.live.client import Client
from referee.live.game import LiveGame
from referee.live.offers.model import Fill, Play, Point, Roll, Walk, children
from tests.support import start


def client_at(ruleset, moves="", players="Ann Bob Cy"):
    return Client(LiveGame(start(ruleset, moves, players)))


def select(client, path, seat=None):
    """`path` is ids with spaces between them. A walk leads to its first step."""
    live, ids = client.live, []
    for wanted in path.split():
        selection = live.select(seat, [*ids, wanted])
        assert selection, f"{wanted} is not offered in {ids}"
        if isinstance(selection.offer.action, Walk):
            selection = live.select(seat, [*selection.path, selection.offer.action.steps[0].id])
        ids = list(selection.path)
    return selection


def moves_of(client, selection, dice="", spot="", fields=(), **more_fields):
    match selection.offer.action:
        case Play(moves):
            return moves
        case Roll() as roll:
            return [f"{roll.move} {dice}"]
        case Point() as point:
            legal = (target.move for target in point.targets if client.live.check([target.move]).ok)
            return [next(target.move for target in point.targets if target.spot == spot) if spot else next(legal)]
        case Fill() as fill:
            form = client.live.form(fill)
            for key, value in dict(fields, **more_fields).items():
                form.enter(key, [str(value)])
            return form.moves()
    raise AssertionError(f"{selection.path} asks on: {[offer.id for offer in children(selection.offer.action)]}")


def take(client, path, seat=None, **entered):
    """Take an offer, which must stand."""
    selection = select(client, path, seat)
    answer = client.send(client.request(*moves_of(client, selection, **entered), selection=selection))
    assert answer.ok, f"{path}: {answer.text}"
    return answer


def waiting(client):
    return [offer.id for offer in client.live.offers(None) if offer.waiting]
