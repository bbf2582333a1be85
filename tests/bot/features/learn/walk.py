"""Every screen that a lesson can show."""

from bot.features.learn.screens import TRIES, answered_screen, asking_screen, tree_of
from bot.games.registry import presenter_for


def questions(exercise, tree, path=()):
    """Each path at which the learner is asked, with the choices that are refused there."""
    path = tree.skip_ahead(path)
    right = [key for key in tree.keys(path) if any(map(exercise.is_accepted, tree.moves_from((*path, key))))]
    yield path, [(*path, key) for key in tree.keys(path) if key not in right]
    for key in right:
        if not tree.move(tree.skip_ahead((*path, key))):
            yield from questions(exercise, tree, (*path, key))


def every_screen(game):
    for number, exercise in enumerate(presenter_for(game).lesson):
        tree, objections = tree_of(exercise, 0), set()
        yield asking_screen(game, number, is_resumed=number > 0)
        for path, refused in questions(exercise, tree):
            yield asking_screen(game, number, path)
            for words in sorted({exercise.objection(tree.moves_from(each)[0]) for each in refused}):
                objections.add(words)
                yield asking_screen(game, number, path, 1, objection=words)
        for words in sorted(objections):
            yield asking_screen(game, number, (), TRIES, objection=words)
        yield answered_screen(game, number, next(filter(exercise.is_accepted, tree.moves_from(()))))
