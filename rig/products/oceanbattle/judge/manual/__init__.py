"""The checks of the manual, clause by clause. Each holds for any console, whatever its profile says."""
