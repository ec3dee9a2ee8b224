"""Values, protocols and errors that every layer shares. Nothing here knows a product."""
