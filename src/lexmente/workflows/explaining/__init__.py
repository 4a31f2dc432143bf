"""Say why a target got its label, in a linguist's terms."""
