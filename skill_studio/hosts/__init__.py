"""What each agent reads and refuses. The facts are data in resources/."""
