"""The station's web application: the line engineer's pages, the HTTP API, and who may reach them."""
