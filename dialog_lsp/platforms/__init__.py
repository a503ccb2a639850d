"""One package for each bot platform. Only the registry names them."""
