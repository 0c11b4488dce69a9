"""Steps, explanations and ratings."""
