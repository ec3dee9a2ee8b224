"""What a run leaves behind: the page, JUnit, the summary, and the words in the terminal."""
