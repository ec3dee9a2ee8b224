"""The built-in products, one folder a console. They load as plug-ins do."""
