grue_embed(grue_cli cli_templates templates/templates.h ${CMAKE_CURRENT_LIST_DIR} *.yaml)
