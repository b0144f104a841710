"""The working behind the lesson, and what it says at each step."""
