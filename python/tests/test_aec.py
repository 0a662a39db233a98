"""The PettingZoo environment."""

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import DUEL, legal_action

from gridquest.aec import QuestAECEnv


# These advise, and PettingZoo spares its own games with masks from them by name.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")
@pytest.mark.parametrize("form", ["vector", "planes", "window"])
@pytest.mark.parametrize("quest", ["gold-rush", DUEL], ids=str)
def test_pettingzoos_checks_pass(quest, form):
    api_test(QuestAECEnv(quest, observation=form), num_cycles=500)
    seed_test(lambda: QuestAECEnv(quest, observation=form))


def test_each_side_chooses_its_own_actions_and_is_paid_the_opposite():
    env, rng, winners = QuestAECEnv(DUEL, "ansi"), np.random.default_rng(1), set()
    stab, club = (env.action_names.index(name) for name in ("stab bob", "club ann"))
    for seed in range(12):
        env.reset(seed=seed)
        totals = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            totals[agent] += reward
            if terminated or truncated:
                env.step(None)
                continue
            is_first = agent == "player_0"
            assert env.game().position.side == ("player" if is_first else "opponent")
            assert not observation["action_mask"][club if is_first else stab]
            assert ("A" if is_first else "B") in env.render()
            assert not env.observe("player_1" if is_first else "player_0")["action_mask"].any()
            env.step(legal_action(rng, observation["action_mask"]))
        winner = env.game().position.winner
        assert list(totals.values()) == ([1, -1] if winner == "player" else [0, 0])
        winners.add(winner)
    assert winners == {"player", "opponent"}


def test_each_side_observes_only_what_it_sees():
    env = QuestAECEnv(DUEL)
    env.reset(seed=1)
    alive = [env.feature_names.index(f"{who}.alive") for who in ("ann", "bob")]
    seen = [env.observe(agent)["observation"][alive].tolist() for agent in env.agents]
    assert seen == [[1, 0], [0, 1]]


def test_a_quest_for_one_is_refused():
    with pytest.raises(ValueError, match="no opponent"):
        QuestAECEnv("taxi")
