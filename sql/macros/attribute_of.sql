-- The value of one of an item's stored attributes. The name is never read as a JSON path.
create macro macros.attribute_of(attributes, name) as
map_extract(from_json(attributes, '"map(varchar, varchar)"'), name)[1];
