"""Shared test and benchmark support: the executable, its server, Chromium, mock services and sample data."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
