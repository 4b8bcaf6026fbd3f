"""Club rooms: a host pairs a class round by round. Only a server has them."""
