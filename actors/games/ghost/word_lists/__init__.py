"""Reads word pairs from text, CSV or a workbook, however it was typed or saved."""
