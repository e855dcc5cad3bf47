"""Reads word pairs from CSV, however a spreadsheet saved it."""
