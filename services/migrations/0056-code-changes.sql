-- The pause's list names clients by code, and follows a code that is changed.
grant update (undone) on pause to talon_office;
