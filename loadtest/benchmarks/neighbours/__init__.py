"""How quiet tables and a stranger fare beside each kind of trouble."""
