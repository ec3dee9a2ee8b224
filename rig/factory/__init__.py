"""The line: the plan, its worker, the inspection, the records and the station."""
