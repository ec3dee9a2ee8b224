"""What talks to the bench's hardware."""
