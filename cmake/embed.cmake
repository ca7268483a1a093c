# Turns files into a C table, so that they are built into a binary.
# cmake -DROOT=folder -DFILES=a|b -DTABLE=symbol -DHEADER=header -DOUTPUT=file.c -P embed.cmake
# HEADER declares `TABLE` as an array of {name, bytes, size}, which ends with a null name.
string(REPLACE "|" ";" FILES "${FILES}")
set(arrays "")
set(rows "")
set(index 0)
foreach(name IN LISTS FILES)
    file(READ ${ROOT}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND rows "{\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"\n${arrays}const ${TABLE}_file ${TABLE}[] = {\n${rows}{0, 0, 0}};\n")
