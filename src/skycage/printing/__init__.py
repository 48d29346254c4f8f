"""What is handed out or looked at: single pictures, books, worksheets and notebook displays."""
