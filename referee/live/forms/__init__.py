"""Fields that write moves."""
