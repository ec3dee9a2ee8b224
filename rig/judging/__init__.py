"""What every product's judge needs, and none should write again."""
