"""What can be done on a card table. It knows effects only through `interfaces`."""
