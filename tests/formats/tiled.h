/* Pieces of Tiled maps with 10-pixel tiles. What follows a map's head starts on line 2. */
#ifndef TESTS_FORMATS_TILED_H
#define TESTS_FORMATS_TILED_H

#define TMX_WITH(attributes, body)                                                                 \
    "<map tilewidth='10' tileheight='10' " attributes ">\n" body "</map>"
#define TMX(w, h, body) TMX_WITH("orientation='orthogonal' width='" #w "' height='" #h "'", body)
#define TMJ(w, h, more)                                                                            \
    "{'type':'map','tilewidth':10,'tileheight':10,'width':" #w ",'height':" #h ",\n" more "}"
#define LAYER(name, csv) "<layer name='" name "'><data encoding='csv'>" csv "</data></layer>"
#define OBJECTS(name, body) "<objectgroup name='" name "'>" body "</objectgroup>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define TILE(id, list) "<tile id='" #id "'>" PROPERTIES(list) "</tile>"
#define TILESET(tiles) "<tileset firstgid='1'>" tiles "</tileset>"

#endif
