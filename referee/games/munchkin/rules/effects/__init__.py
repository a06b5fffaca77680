"""What cards do when they are played, used or suffered."""
