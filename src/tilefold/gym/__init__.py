"""Tilefold for reinforcement learning. Importing it registers `Tilefold-v0` with Gymnasium."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "tilefold.gym needs Gymnasium: pip install 'tilefold[gym]'", name=error.name
    ) from None

gymnasium.register(
    "Tilefold-v0",
    entry_point="tilefold.gym.single:TilefoldEnv",
    vector_entry_point="tilefold.gym.vector:make_vector_env",
)
