"""Downloading the paper's runs."""
