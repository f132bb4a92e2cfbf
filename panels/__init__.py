"""The panels and menus. They only draw."""
