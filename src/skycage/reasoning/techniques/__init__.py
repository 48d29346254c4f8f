"""A class per way of reasoning. Each finds deductions; none applies or words them."""
