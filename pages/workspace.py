"""What is kept for me here, and how do I take it with me?"""

from pages.kit import show

show.question("What is kept for me here, and how do I take it with me?")
