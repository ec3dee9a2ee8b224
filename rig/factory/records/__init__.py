"""Factory records: storage, export and statistics. Import the module you need; this one loads nothing."""
