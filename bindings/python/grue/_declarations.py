"""Written by scripts/api.py from include/grue: do not edit."""

DECLARATIONS = """
typedef struct grue_vec3 grue_vec3;
typedef struct grue_actor grue_actor;
typedef struct grue_allocator grue_allocator;
typedef struct grue_files grue_files;
typedef struct grue_jobs grue_jobs;
typedef struct grue_random grue_random;
typedef struct grue_roll grue_roll;
typedef struct grue_schema grue_schema;
typedef struct grue_loader grue_loader;
typedef struct grue_node grue_node;
typedef struct grue_expr grue_expr;
typedef struct grue_calls grue_calls;
typedef struct grue_context grue_context;
typedef struct grue_map grue_map;
typedef struct grue_value grue_value;
typedef struct grue_list grue_list;
typedef struct grue_type grue_type;
typedef struct grue_field grue_field;
typedef struct grue_kind grue_kind;
typedef struct grue_fact grue_fact;
typedef struct grue_verb grue_verb;
typedef struct grue_level_reader grue_level_reader;
typedef struct grue_pack grue_pack;
typedef struct grue_diagnostics grue_diagnostics;
typedef struct grue_level_space grue_level_space;
typedef struct grue_source grue_source;
typedef struct grue_load_def grue_load_def;
typedef struct grue_diagnostic grue_diagnostic;
typedef struct grue_param grue_param;
typedef struct grue_terrain grue_terrain;
typedef struct grue_level grue_level;
typedef struct grue_question grue_question;
typedef struct grue_answer grue_answer;
typedef struct grue_space grue_space;
typedef struct grue_grid grue_grid;
typedef struct grue_search grue_search;
typedef struct grue_cell grue_cell;
typedef struct grue_units grue_units;
typedef struct grue_world grue_world;
typedef struct grue_estimate_question grue_estimate_question;
typedef struct grue_estimate grue_estimate;
typedef struct grue_estimator grue_estimator;
typedef struct grue_world_def grue_world_def;
typedef struct grue_actor_def grue_actor_def;
typedef struct grue_actor_info grue_actor_info;
typedef struct grue_body grue_body;
typedef struct grue_event grue_event;
typedef struct grue_mark grue_mark;
typedef struct grue_order grue_order;
typedef struct grue_intent grue_intent;
typedef struct grue_trace_field grue_trace_field;
typedef struct grue_trace grue_trace;
typedef struct grue_goal_info grue_goal_info;
typedef struct grue_odds grue_odds;
typedef struct grue_arena grue_arena;
typedef struct grue_arena_def grue_arena_def;
typedef struct grue_arena_body grue_arena_body;
typedef struct grue_arena_missile grue_arena_missile;
typedef struct grue_arena_record_field grue_arena_record_field;
typedef struct grue_arena_record grue_arena_record;
typedef struct grue_arena_check grue_arena_check;
typedef struct grue_arena_input grue_arena_input;
typedef struct grue_arena_stance grue_arena_stance;
typedef struct grue_buffer grue_buffer;
typedef struct grue_notes grue_notes;
typedef struct grue_note grue_note;
typedef struct grue_save_info grue_save_info;
typedef struct grue_change_def grue_change_def;
typedef struct grue_snapshot grue_snapshot;
typedef struct grue_column grue_column;
typedef struct grue_rows grue_rows;
typedef struct grue_arena_snapshot grue_arena_snapshot;
typedef struct grue_speeds grue_speeds;
typedef struct grue_creature grue_creature;
typedef struct grue_action grue_action;
typedef struct grue_effect grue_effect;
typedef struct grue_waypoint grue_waypoint;
typedef struct grue_route grue_route;
typedef struct grue_area grue_area;
typedef struct grue_detour grue_detour;
typedef struct grue_detour_def grue_detour_def;
typedef struct grue_shape grue_shape;
typedef struct grue_draw_def grue_draw_def;
typedef struct grue_scen_query grue_scen_query;
typedef struct grue_scen_def grue_scen_def;
typedef struct grue_scen grue_scen;
typedef struct grue_recording_def grue_recording_def;
typedef struct grue_replay grue_replay;
typedef struct grue_replay_def grue_replay_def;
typedef struct grue_replay_info grue_replay_info;
typedef struct grue_sound grue_sound;
typedef struct grue_cloud grue_cloud;
typedef struct grue_lamp grue_lamp;
typedef struct grue_scent grue_scent;
typedef struct grue_cone grue_cone;
typedef struct grue_belief grue_belief;
typedef struct grue_watcher grue_watcher;
typedef struct grue_cone_view grue_cone_view;
typedef struct grue_view grue_view;
typedef struct grue_plan_step grue_plan_step;
typedef struct grue_plan grue_plan;
typedef struct grue_effect_estimate grue_effect_estimate;
typedef struct grue_why grue_why;
typedef struct grue_why_line grue_why_line;
typedef struct grue_import grue_import;
typedef struct grue_import_def grue_import_def;
typedef struct grue_import_file grue_import_file;
typedef struct grue_import_counts grue_import_counts;
typedef struct grue_measure_info grue_measure_info;
typedef int grue_status;
typedef int grue_value_type;
typedef int grue_field_kind;
typedef int grue_unit;
typedef int grue_result;
typedef int grue_severity;
typedef int grue_node_type;
typedef int grue_question_kind;
typedef int grue_answer_status;
typedef int grue_axes;
typedef int grue_trace_level;
typedef int grue_relation;
typedef int grue_action_news;
typedef int grue_order_end;
typedef int grue_intent_kind;
typedef int grue_arena_record_type;
typedef int grue_verdict;
typedef int grue_arena_input_kind;
typedef int grue_column_type;
typedef int grue_layer;
typedef int grue_shape_kind;
typedef int grue_queue_end;
typedef int grue_move_news;
typedef int grue_sense;
typedef int grue_learnt;
typedef int grue_plan_step_kind;
typedef int grue_estimate_kind;
typedef int grue_dialect;
typedef int grue_measure_kind;
typedef int64_t grue_time;
typedef int32_t grue_id;
typedef void grue_task_fn(void *data, int32_t index, int32_t worker);
typedef void grue_term_fn(void *user, const char *text, const grue_value *value);
typedef int64_t grue_recode_fn(void *user, const char *line, size_t size, char *out, size_t
        capacity);
struct grue_vec3 {
    float x;
    float y;
    float z;
};
struct grue_actor {
    uint32_t slot;
    uint32_t generation;
};
struct grue_allocator {
    void *(*resize)(void *user, void *block, size_t size);
    void *user;
};
struct grue_files {
    void *(*open)(void *user, const char *path);
    int64_t (*read)(void *user, void *file, void *buffer, size_t size);
    void (*close)(void *user, void *file);
    void *user;
};
struct grue_jobs {
    void (*run)(void *user, grue_task_fn *task, void *data, int32_t count);
    int32_t workers;
    void *user;
};
struct grue_random {
    uint64_t key;
    uint64_t counter;
};
struct grue_roll {
    double low;
    double high;
    bool whole;
};
struct grue_value {
    union { double number; grue_actor actor; uint64_t mark; grue_id name; };
    grue_vec3 point;
    uint16_t type;
    uint16_t kind;
};
struct grue_list {
    const void *items;
    const char *const *keys;
    const grue_id *key_ids;
    int32_t count;
};
struct grue_field {
    const char *name;
    grue_field_kind kind;
    size_t offset;
    const char *help;
    const char *fallback;
    grue_unit unit;
    double min;
    double max;
    uint32_t flags;
    const char *of;
    const char *keys;
    const grue_type *type;
    const void *reserved;
};
struct grue_type {
    const char *name;
    size_t size;
    const grue_field *fields;
    int32_t field_count;
    const char *shorthand;
    void (*check)(grue_loader *loader, void *record, const grue_node *node);
    const void *reserved;
};
struct grue_kind {
    const char *name;
    const char *noun;
    const char *help;
    uint32_t flags;
    const char *builtin;
    const void *reserved;
};
struct grue_fact {
    const char *signature;
    const char *help;
    void (*read)(grue_context *context, const grue_value *args, grue_value *out);
    uint32_t flags;
    void *user;
    const void *reserved;
};
struct grue_verb {
    const char *signature;
    const char *help;
    grue_result (*start)(grue_context *context, grue_value *values);
    grue_result (*update)(grue_context *context, grue_value *values);
    void (*finish)(grue_context *context, grue_value *values, grue_result result);
    bool (*interrupt)(grue_context *context, grue_value *values);
    const char *(*hindrance)(grue_context *context, const grue_value *values);
    int32_t locals;
    uint32_t flags;
    void *user;
    const void *reserved;
};
struct grue_level_reader {
    const char *name;
    const char *extensions;
    grue_status (*read)(grue_loader *loader, const char *path, const grue_node *options, grue_map
        *map);
    const void *reserved;
    bool any_encoding;
};
struct grue_source {
    const char *file;
    int32_t line;
    int32_t column;
};
struct grue_load_def {
    size_t size;
    const grue_schema *schema;
    const char *path;
    const char *text;
    const char *case_name;
    const char *const *sets;
    int32_t set_count;
    grue_files files;
    grue_allocator allocator;
    bool lint;
};
struct grue_diagnostic {
    grue_severity severity;
    const char *code;
    grue_source source;
    const char *message;
    const char *text;
};
struct grue_param {
    size_t size;
    const char *name;
    int32_t kind;
};
struct grue_terrain {
    bool solid;
    bool pit;
    bool opaque;
    bool door;
    bool open;
    bool locked;
    bool hiding;
    double cover;
    double height;
    double loudness;
    double muffle;
    double light;
    double reserved[2];
};
struct grue_level {
    int32_t width;
    int32_t height;
    double cell;
    double light;
    double step;
    const uint8_t *cells;
    const grue_terrain *terrains;
    int32_t terrain_count;
    const grue_level_space *space;
};
struct grue_question {
    uint64_t ticket;
    uint64_t seed;
    grue_actor asker;
    grue_actor subject;
    grue_question_kind kind;
    uint32_t flags;
    grue_vec3 from;
    grue_vec3 to;
    float radius;
    float range;
    float eye;
    float height;
    float reserved[2];
};
struct grue_answer {
    grue_answer_status status;
    int32_t path_count;
    double value;
    grue_vec3 point;
    const grue_vec3 *path;
    const int32_t *links;
    const void *reserved;
};
struct grue_space {
    void (*ask)(void *user, const grue_question *questions, grue_answer *answers, int32_t count);
    void *user;
};
struct grue_level_space {
    size_t size;
    uint64_t fingerprint;
    grue_status (*create)(const grue_pack *pack, const grue_allocator *allocator, grue_space
        *space);
    void (*destroy)(grue_space *space);
};
struct grue_cell {
    grue_id terrain;
    bool walkable;
    bool clear;
    bool open;
    uint8_t reserved;
};
struct grue_units {
    float per_metre;
    grue_axes axes;
};
struct grue_estimator {
    void (*estimate)(void *user, const grue_estimate_question *question, grue_estimate *estimate);
    void *user;
};
struct grue_world_def {
    size_t size;
    const grue_pack *pack;
    uint64_t seed;
    grue_allocator allocator;
    grue_space space;
    grue_jobs jobs;
    grue_estimator estimator;
    grue_units units;
    grue_trace_level trace;
    bool timed_actions;
    bool navigates;
};
struct grue_actor_def {
    size_t size;
    grue_id creature;
    const char *name;
    grue_vec3 position;
    float facing;
    double hp;
    bool player;
    grue_id brain;
    grue_id faction;
    grue_id route;
    grue_id group;
    grue_id placement;
    grue_actor master;
};
struct grue_actor_info {
    size_t size;
    const char *name;
    grue_id creature;
    grue_id faction;
    grue_id brain;
    grue_id state;
    grue_id group;
    grue_id placement;
    grue_id action;
    grue_actor target;
    grue_actor master;
    grue_vec3 position;
    grue_vec3 home;
    float facing;
    float home_facing;
    float radius;
    float height;
    double hp;
    double max_hp;
    bool alive;
    bool player;
    bool disabled;
    bool hidden;
    bool dormant;
};
struct grue_body {
    grue_actor actor;
    grue_vec3 position;
    float facing;
    double hp;
    float crouch;
    uint32_t flags;
};
struct grue_event {
    size_t size;
    grue_id event;
    grue_id action;
    grue_id sound;
    grue_vec3 at;
    grue_actor source;
    grue_actor other;
    double amount;
};
struct grue_mark {
    size_t size;
    uint64_t id;
    grue_id name;
    grue_id kind;
    grue_vec3 at;
    float facing;
    grue_actor holder;
    grue_actor owner;
};
struct grue_order {
    size_t size;
    const grue_calls *calls;
    const char *goal;
    const grue_value *args;
    int32_t arg_count;
    uint32_t breaks;
    bool resumes;
};
struct grue_intent {
    grue_intent_kind kind;
    uint32_t id;
    grue_actor actor;
    grue_actor other;
    grue_id name;
    int32_t detail;
    grue_vec3 velocity;
    grue_vec3 point;
    grue_vec3 destination;
    float angle;
    float speed;
    uint32_t flags;
    double amount;
    grue_time duration;
    int32_t first_value;
    int32_t value_count;
};
struct grue_trace_field {
    const char *key;
    const char *text;
    grue_value value;
};
struct grue_trace {
    grue_time time;
    const char *event;
    grue_actor actor;
    grue_source source;
    bool detail;
    int32_t field_count;
    grue_trace_field fields[8];
};
struct grue_goal_info {
    size_t size;
    const char *name;
    grue_source source;
    int32_t depth;
    bool begun;
    grue_time began;
};
struct grue_odds {
    const char *option;
    double weight;
    double probability;
};
struct grue_arena_def {
    size_t size;
    const grue_pack *pack;
    uint64_t seed;
    bool has_seed;
    grue_allocator allocator;
    grue_jobs jobs;
    grue_trace_level trace;
    grue_time tick;
    grue_time duration;
    double jitter;
    void (*on_trace)(void *user, const grue_world *world, const grue_trace *trace, int32_t count);
    void *user;
};
struct grue_arena_body {
    size_t size;
    const char *name;
    grue_actor actor;
    grue_id creature;
    grue_id stance;
    grue_id state;
    grue_id action;
    grue_vec3 position;
    float facing;
    float radius;
    double hp;
    double max_hp;
    double stamina;
    double max_stamina;
    bool alive;
    bool player;
    bool winding_up;
    bool gone;
    float footsteps;
};
struct grue_arena_missile {
    size_t size;
    grue_id action;
    grue_actor by;
    grue_vec3 position;
    grue_vec3 direction;
};
struct grue_arena_record_field {
    const char *key;
    const char *text;
    double number;
    grue_arena_record_type type;
};
struct grue_arena_record {
    grue_time time;
    const char *event;
    const char *actor;
    grue_source source;
    bool detail;
    int32_t field_count;
    const grue_arena_record_field *fields;
};
struct grue_arena_check {
    size_t size;
    grue_verdict verdict;
    grue_source source;
    const char *text;
    const char *message;
};
struct grue_arena_input {
    size_t size;
    int32_t kind;
    const char *actor;
    const char *aim;
    grue_vec3 at;
    grue_vec3 direction;
    grue_id action;
    grue_id stance;
    grue_id lamp;
    double radius;
    bool lit;
};
struct grue_arena_stance {
    size_t size;
    double speed;
    double crouch;
    double footsteps;
};
struct grue_buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
    grue_allocator allocator;
};
struct grue_note {
    const char *code;
    const char *message;
    grue_actor actor;
};
struct grue_save_info {
    size_t size;
    const char *problem;
    uint32_t version;
    bool one_actor;
    grue_time time;
    const void *chunk;
    size_t chunk_size;
};
struct grue_change_def {
    size_t size;
    const void *save;
    size_t save_size;
    const grue_pack *pack;
    grue_status (*accept)(void *user, grue_world *world, bool mended);
    void *user;
};
struct grue_column {
    const char *name;
    size_t offset;
    grue_column_type type;
    const char *kind;
    int32_t count;
    const void *reserved;
};
struct grue_rows {
    const char *name;
    const grue_column *columns;
    int32_t column_count;
    size_t row_size;
    void *items;
    int32_t count;
    const void *reserved;
};
struct grue_speeds {
    double sneak;
    double walk;
    double run;
};
struct grue_creature {
    const grue_node *source;
    grue_id brain;
    grue_id faction;
    double hp;
    double radius;
    double height;
    grue_speeds speed;
    double turning;
    int32_t level;
    const char *title;
};
struct grue_action {
    const grue_node *source;
    uint32_t aim;
    double range;
    int32_t measure;
    grue_time windup;
    grue_time recover;
    grue_time cooldown;
    grue_time timeout;
    int32_t charges;
    bool interruptible;
    uint32_t locks;
    grue_list tags;
    const grue_expr *condition;
    const grue_calls *then;
};
struct grue_effect {
    bool disables;
    bool hides;
    bool silences;
    double speed;
    double sight;
    double hearing;
    grue_list tags;
};
struct grue_waypoint {
    const grue_node *source;
    grue_vec3 at;
    grue_roll wait;
    grue_value facing;
    const void *reserved;
};
struct grue_route {
    grue_list points;
    int32_t mode;
};
struct grue_area {
    const grue_node *source;
    grue_vec3 from;
    grue_vec3 to;
};
struct grue_detour_def {
    size_t size;
    grue_units units;
    grue_allocator allocator;
    const grue_pack *pack;
    const void *navmesh;
    const char *axes;
    uint16_t include_flags;
    uint16_t exclude_flags;
    uint16_t door_flags;
    uint16_t link_flags;
    const float *area_costs;
    bool (*blocked)(void *user, const grue_question *question, grue_vec3 from, grue_vec3 to);
    void *user;
    const grue_vec3 *corners;
    int32_t triangle_count;
};
struct grue_shape {
    size_t size;
    grue_shape_kind kind;
    grue_layer layer;
    grue_actor actor;
    const grue_vec3 *points;
    int32_t point_count;
    uint32_t colour;
    const char *text;
};
struct grue_draw_def {
    size_t size;
    void (*draw)(void *user, const grue_shape *shape);
    void *user;
    uint32_t layers;
    grue_actor actor;
    grue_vec3 centre;
    float range;
};
struct grue_scen_query {
    int32_t start_x;
    int32_t start_y;
    int32_t goal_x;
    int32_t goal_y;
    int32_t bucket;
    int32_t line;
    double length;
};
struct grue_scen_def {
    size_t size;
    const char *path;
    const grue_level *level;
    grue_files files;
    grue_allocator allocator;
};
struct grue_scen {
    size_t size;
    grue_scen_query *queries;
    int32_t count;
    grue_allocator allocator;
    char error[1024];
};
struct grue_recording_def {
    size_t size;
    const char *path;
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
    int32_t hash_every;
};
struct grue_replay_def {
    size_t size;
    const grue_schema *schema;
    grue_allocator allocator;
    grue_trace_level trace;
    const char *const *sets;
    int32_t set_count;
};
struct grue_replay_info {
    size_t size;
    int64_t steps;
    int64_t compared;
    int64_t reloads;
    bool ended;
    bool differs;
    int64_t differing_step;
    grue_time differing_time;
    uint64_t recorded_hash;
    uint64_t replayed_hash;
    const char *made_by;
    bool other_content;
    const char *problem;
    const grue_diagnostics *diagnostics;
};
struct grue_sound {
    size_t size;
    grue_vec3 at;
    float radius;
    grue_id sound;
    grue_actor source;
};
struct grue_cloud {
    size_t size;
    grue_vec3 at;
    float radius;
    grue_time lasts;
    uint64_t id;
};
struct grue_lamp {
    size_t size;
    grue_vec3 at;
    float radius;
    float brightness;
    bool lit;
};
struct grue_scent {
    size_t size;
    grue_actor owner;
    grue_vec3 at;
    double strength;
};
struct grue_cone {
    size_t size;
    const char *name;
    float facing;
    float arc;
    float vertical;
    float range;
    grue_time notice;
    bool glimpse;
};
struct grue_belief {
    size_t size;
    grue_actor about;
    grue_vec3 position;
    float awareness;
    grue_time sensed;
    grue_learnt by;
    bool visible;
    bool spotted;
    bool certain;
};
struct grue_watcher {
    grue_actor actor;
    float awareness;
    bool sees;
};
struct grue_cone_view {
    const char *name;
    float range;
    float off_axis;
    bool in_range;
    bool in_arc;
    bool in_vertical;
    bool glimpse;
    double rate;
};
struct grue_view {
    size_t size;
    const char *verdict;
    bool sees;
    bool clouded;
    double distance;
    double exposed;
    double light;
    double visibility;
    double rate;
    double awareness;
    int32_t cone_count;
    grue_cone_view cones[17];
};
struct grue_plan_step {
    grue_plan_step_kind kind;
    grue_id action;
    grue_actor aim;
    grue_vec3 point;
    float angle;
    double length;
    int32_t first_corner;
    int32_t corner_count;
    int32_t reserved[2];
};
struct grue_plan {
    size_t size;
    bool thinking;
    bool action_left;
    bool bonus_left;
    double move_left;
    double score;
    int32_t step_count;
    grue_plan_step steps[4];
    const grue_vec3 *corners;
};
struct grue_estimate_question {
    grue_estimate_kind kind;
    grue_id action;
    grue_id surface;
    uint32_t aimed;
    grue_actor user;
    grue_actor victim;
    grue_vec3 from;
};
struct grue_effect_estimate {
    grue_id effect;
    bool cured;
    grue_roll damage;
    grue_roll heal;
    int32_t pulses;
    int32_t later_pulses;
};
struct grue_estimate {
    bool unusable;
    bool by_place;
    grue_id spreads;
    double area;
    double arc;
    double cost;
    double chance;
    int32_t hits;
    int32_t effect_count;
    grue_roll damage;
    grue_roll heal;
    grue_roll drain;
    grue_effect_estimate effects[8];
};
struct grue_why_line {
    const char *section;
    const char *text;
    int32_t depth;
    grue_source source;
};
struct grue_import_def {
    size_t size;
    grue_dialect dialect;
    bool renewal;
    const char *root;
    const char *map;
    const char *const *spawn_lists;
    int32_t spawn_list_count;
    int32_t players;
    grue_recode_fn *recode;
    void *recode_user;
    grue_files files;
    grue_allocator allocator;
};
struct grue_import_file {
    const char *name;
    const char *text;
    size_t length;
};
struct grue_import_counts {
    int32_t creatures;
    int32_t skills;
    int32_t skipped_rows;
    int32_t spawned;
    int32_t width;
    int32_t height;
    int32_t solid;
    int32_t warnings;
};
struct grue_measure_info {
    size_t size;
    const char *name;
    grue_source source;
    grue_measure_kind kind;
    const grue_expr *value;
    const char *by;
    const char *option;
    double at_least;
    double at_most;
    int32_t seeds;
};
const char *grue_version(void);
const char *grue_status_text(grue_status status);
void *grue_resize(const grue_allocator *allocator, void *block, size_t size);
bool grue_sized_take(void *ours, size_t our_size, const void *theirs);
grue_status grue_sized_give(void *theirs, size_t size, const void *ours, size_t our_size);
const grue_files *grue_standard_files(void);
double grue_sin(double degrees);
double grue_cos(double degrees);
double grue_atan2(double y, double x);
double grue_wrap_angle(double degrees);
double grue_exp(double x);
double grue_log(double x);
grue_random grue_random_stream(uint64_t seed, const char *name);
uint64_t grue_random_next(grue_random *random);
double grue_random_unit(grue_random *random);
double grue_random_roll(grue_random *random, grue_roll roll);
uint64_t grue_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t grue_hash_word(uint64_t hash, uint64_t word);
size_t grue_parse_number(const char *text, size_t length, double *number);
char *grue_format_number(char text[40], double number, int32_t decimals);
grue_status grue_schema_create(const grue_allocator *allocator, grue_schema **schema);
void grue_schema_destroy(grue_schema *schema);
grue_status grue_schema_add_kind(grue_schema *schema, const grue_kind *kind);
grue_status grue_schema_add_fields(grue_schema *schema, const char *section, const grue_type *type);
grue_status grue_schema_add_facts(grue_schema *schema, const grue_fact *facts, int32_t count);
grue_status grue_schema_add_verbs(grue_schema *schema, const grue_verb *verbs, int32_t count);
grue_status grue_schema_add_goal_body(grue_schema *schema, const char *key, const grue_verb
        *driver);
grue_status grue_schema_add_level_reader(grue_schema *schema, const grue_level_reader *reader);
grue_status grue_schema_add_check(grue_schema *schema, void (*check)(grue_loader *loader));
const grue_kind *grue_schema_kind(const grue_schema *schema, int32_t index);
const grue_type *grue_schema_type(const grue_schema *schema, const char *section, int32_t index);
const grue_fact *grue_schema_fact(const grue_schema *schema, int32_t index);
const grue_verb *grue_schema_verb(const grue_schema *schema, int32_t index);
void grue_load_defaults(grue_load_def *def, size_t size);
grue_status grue_pack_load(const grue_load_def *def, grue_pack **pack, grue_diagnostics
        **diagnostics);
void grue_pack_destroy(grue_pack *pack);
int32_t grue_diagnostics_count(const grue_diagnostics *diagnostics);
const grue_diagnostic *grue_diagnostics_get(const grue_diagnostics *diagnostics, int32_t index);
void grue_diagnostics_destroy(grue_diagnostics *diagnostics);
grue_id grue_pack_find(const grue_pack *pack, const char *kind, const char *name);
const char *grue_pack_name(const grue_pack *pack, const char *kind, grue_id id);
int32_t grue_pack_count(const grue_pack *pack, const char *kind);
int32_t grue_pack_kind(const grue_pack *pack, const char *kind);
const char *grue_pack_kind_name(const grue_pack *pack, int32_t kind);
const void *grue_pack_part(const grue_pack *pack, const char *section, const grue_type *type);
const grue_type *grue_pack_type(const grue_pack *pack, const char *section, int32_t index);
grue_status grue_pack_param(const grue_pack *pack, const char *name, int32_t index, grue_param
        *param, size_t size);
const grue_node *grue_pack_root(const grue_pack *pack);
const char *grue_pack_file(const grue_pack *pack, int32_t index);
const char *grue_stock_name(int32_t index);
const char *grue_stock_text(const char *name);
grue_node_type grue_node_type_of(const grue_node *node);
grue_source grue_node_source(const grue_node *node);
const char *grue_node_text(const grue_node *node);
int32_t grue_node_count(const grue_node *node);
const grue_node *grue_node_item(const grue_node *node, int32_t index);
const grue_node *grue_node_key(const grue_node *node, int32_t index);
const grue_node *grue_node_get(const grue_node *node, const char *key);
const grue_pack *grue_loader_pack(const grue_loader *loader);
void *grue_loader_part(grue_loader *loader, const char *section, const grue_type *type);
const grue_schema *grue_loader_schema(const grue_loader *loader);
const grue_allocator *grue_loader_allocator(const grue_loader *loader);
void *grue_loader_alloc(grue_loader *loader, size_t size);
void grue_loader_report(grue_loader *loader, grue_severity severity, const grue_node *node, const
        char *code, const char *format, ...);
void grue_loader_report_at(grue_loader *loader, grue_severity severity, grue_source source, const
        char *code, const char *format, ...);
grue_source grue_loader_source_at(const grue_loader *loader, const grue_node *node, size_t offset);
const char *grue_loader_path(grue_loader *loader, const char *beside, const char *path);
const char *grue_loader_read(grue_loader *loader, const char *path, grue_source asked_at, size_t
        *size);
grue_node *grue_loader_scalar(grue_loader *loader, grue_source source, const char *text);
grue_node *grue_loader_list(grue_loader *loader, grue_source source);
grue_node *grue_loader_map(grue_loader *loader, grue_source source);
void grue_loader_put(grue_loader *loader, grue_node *parent, const char *key, const grue_node
        *value);
uint8_t *grue_map_cells(grue_map *map, int64_t width, int64_t height, grue_source source);
grue_status grue_map_set_space(grue_map *map, const grue_level_space *space);
uint8_t grue_map_terrain(grue_map *map, const char *legend_key, grue_source source);
grue_node *grue_map_content(grue_map *map);
const grue_node *grue_map_context(const grue_map *map);
const grue_level *grue_pack_level(const grue_pack *pack);
grue_time grue_pack_round(const grue_pack *pack);
grue_status grue_grid_create(const grue_level *level, const grue_allocator *allocator, grue_grid
        **grid);
void grue_grid_destroy(grue_grid *grid);
grue_status grue_grid_set_terrain(grue_grid *grid, int32_t x, int32_t y, grue_id terrain);
grue_status grue_grid_set_door(grue_grid *grid, int32_t x, int32_t y, bool open);
grue_status grue_search_create(const grue_allocator *allocator, grue_search **search);
void grue_search_destroy(grue_search *search);
grue_status grue_grid_ask(const grue_grid *grid, grue_search *search, const grue_question *question,
        grue_answer *answer);
const grue_level *grue_grid_level(const grue_grid *grid);
grue_cell grue_grid_cell(const grue_grid *grid, int32_t x, int32_t y);
double grue_grid_sight_range(const grue_grid *grid, grue_vec3 from, double angle, double range);
grue_vec3 grue_grid_slide(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius);
grue_vec3 grue_point_to_game(const grue_units *units, grue_vec3 point);
grue_vec3 grue_point_from_game(const grue_units *units, grue_vec3 point);
float grue_facing_to_game(const grue_units *units, float facing);
float grue_facing_from_game(const grue_units *units, float facing);
void grue_world_defaults(grue_world_def *def, size_t size);
grue_status grue_world_create(const grue_world_def *def, grue_world **world);
void grue_world_destroy(grue_world *world);
grue_status grue_world_populate(grue_world *world);
grue_status grue_world_step(grue_world *world, grue_time dt);
grue_time grue_world_time(const grue_world *world);
const grue_pack *grue_world_pack(const grue_world *world);
grue_units grue_world_units(const grue_world *world);
uint64_t grue_world_hash(const grue_world *world);
grue_status grue_world_attach(grue_world *world, const void *key, void *data, void (*release)(void
        *data));
void *grue_world_attached(const grue_world *world, const void *key);
void grue_actor_defaults(grue_actor_def *def, size_t size);
grue_status grue_actor_create(grue_world *world, const grue_actor_def *def, grue_actor *actor);
grue_status grue_actor_destroy(grue_world *world, grue_actor actor);
grue_status grue_actor_reset(grue_world *world, grue_actor actor);
grue_status grue_actor_set_home(grue_world *world, grue_actor actor, grue_vec3 position, float
        facing);
grue_status grue_actor_set_brain(grue_world *world, grue_actor actor, grue_id brain);
grue_actor grue_actor_find(const grue_world *world, const char *name);
grue_actor grue_actor_next(const grue_world *world, grue_actor after);
grue_status grue_actor_get(const grue_world *world, grue_actor actor, grue_actor_info *info, size_t
        size);
bool grue_actor_is_hostile(const grue_world *world, grue_actor actor, grue_actor other);
bool grue_actor_is_allied(const grue_world *world, grue_actor actor, grue_actor other);
grue_status grue_world_set_relation(grue_world *world, grue_id faction, grue_id other, grue_relation
        relation);
grue_status grue_actor_set_grudge(grue_world *world, grue_actor actor, grue_actor against, bool
        held);
grue_status grue_world_write_bodies(grue_world *world, const grue_body *bodies, int32_t count);
grue_status grue_world_write_stat(grue_world *world, grue_id stat, const grue_actor *actors, const
        double *numbers, int32_t count);
grue_status grue_variable_set(grue_world *world, grue_id variable, grue_actor actor, const
        grue_value *value);
grue_status grue_variable_get(const grue_world *world, grue_id variable, grue_actor actor,
        grue_value *value);
grue_status grue_actor_set_effect(grue_world *world, grue_actor actor, grue_id effect, bool on);
void grue_event_defaults(grue_event *event, size_t size);
grue_status grue_event_report(grue_world *world, grue_actor actor, const grue_event *event);
grue_status grue_action_report(grue_world *world, grue_actor actor, uint32_t id, grue_action_news
        news);
grue_status grue_action_announce(grue_world *world, grue_actor actor, grue_id action, grue_actor
        aim);
grue_status grue_mark_create(grue_world *world, grue_id mark_kind, grue_vec3 at, float facing,
        uint64_t *mark);
grue_status grue_mark_destroy(grue_world *world, uint64_t mark);
grue_status grue_world_mark(const grue_world *world, int32_t index, grue_mark *mark, size_t size);
void grue_order_defaults(grue_order *order, size_t size);
grue_status grue_actor_order(grue_world *world, grue_actor actor, const grue_order *order, uint32_t
        *id);
grue_status grue_actor_cancel_order(grue_world *world, grue_actor actor);
grue_status grue_world_run(grue_world *world, const grue_calls *calls, grue_actor self);
bool grue_calls_are_instant(const grue_calls *calls);
grue_status grue_world_evaluate(grue_world *world, const grue_expr *expr, grue_actor self,
        grue_value *value);
const grue_intent *grue_world_intents(grue_world *world, int32_t *count);
const grue_value *grue_intent_values(const grue_world *world, const grue_intent *intent);
const char *grue_intent_name(const grue_world *world, const grue_intent *intent);
void grue_intent_apply(const grue_world *world, const grue_intent *intent, grue_body *body,
        grue_time dt);
grue_status grue_world_set_trace(grue_world *world, grue_trace_level level);
const grue_trace *grue_world_trace(grue_world *world, int32_t *count);
const grue_trace_field *grue_trace_get(const grue_trace *trace, const char *key);
grue_status grue_actor_goal(const grue_world *world, grue_actor actor, int32_t index, grue_goal_info
        *info, size_t size);
grue_status grue_actor_odds(grue_world *world, grue_actor actor, grue_id goal, grue_odds *odds,
        int32_t capacity, int32_t *count);
grue_status grue_actor_odds_if(grue_world *world, grue_actor actor, grue_id goal, const char *term,
        double number, bool *read, grue_odds *odds, int32_t capacity, int32_t *count);
grue_status grue_world_explain(grue_world *world, const grue_expr *expr, grue_actor self, grue_value
        *value, grue_term_fn *term, void *user);
const char *grue_expr_text(const grue_expr *expr);
void grue_buffer_free(grue_buffer *buffer);
grue_status grue_file_replace(const char *path, const void *data, size_t size);
int32_t grue_notes_count(const grue_notes *notes);
const grue_note *grue_notes_get(const grue_notes *notes, int32_t index);
void grue_notes_destroy(grue_notes *notes);
grue_status grue_world_save(const grue_world *world, const void *chunk, size_t chunk_size,
        grue_buffer *save);
grue_status grue_save_inspect(const void *save, size_t save_size, grue_save_info *info, size_t
        size);
grue_status grue_world_load(grue_world *world, const void *save, size_t save_size, grue_notes
        **notes);
grue_status grue_world_reload(grue_world *world, const grue_pack *pack, grue_notes **notes);
void grue_change_defaults(grue_change_def *def, size_t size);
grue_status grue_world_change(grue_world *world, const grue_change_def *def, grue_notes **notes);
grue_status grue_world_check(grue_world *world, grue_notes **notes);
grue_status grue_actor_save(const grue_world *world, grue_actor actor, const void *chunk, size_t
        chunk_size, grue_buffer *save);
grue_status grue_actor_load(grue_world *world, const void *save, size_t save_size, const
        grue_actor_def *where, grue_actor *actor, grue_notes **notes);
grue_status grue_world_take_snapshot(const grue_world *world, grue_snapshot **snapshot);
grue_status grue_world_restore(grue_world *world, const grue_snapshot *snapshot);
size_t grue_snapshot_size(const grue_snapshot *snapshot);
void grue_snapshot_destroy(grue_snapshot *snapshot);
grue_status grue_rows_write(const grue_pack *pack, const grue_rows *tables, int32_t count,
        grue_buffer *bytes);
grue_status grue_rows_read(const grue_pack *pack, const void *bytes, size_t size, const
        grue_allocator *allocator, grue_rows *tables, int32_t count);
const grue_creature *grue_pack_creature(const grue_pack *pack, grue_id creature);
const grue_action *grue_pack_action(const grue_pack *pack, grue_id action);
const grue_effect *grue_pack_effect(const grue_pack *pack, grue_id effect);
const grue_route *grue_pack_route(const grue_pack *pack, grue_id route);
const grue_area *grue_pack_region(const grue_pack *pack, grue_id region);
bool grue_area_holds(const grue_area *area, grue_vec3 point);
bool grue_list_holds(const grue_list *ids, grue_id id);
double grue_pack_distance(const grue_pack *pack, int32_t measure, grue_vec3 from, grue_vec3 to,
        double both_radii);
grue_status grue_world_rest(grue_world *world);
grue_status grue_region_set_loaded(grue_world *world, grue_id region, bool loaded);
bool grue_region_is_loaded(const grue_world *world, grue_id region);
grue_status grue_region_set_population(grue_world *world, grue_id region, grue_id class_id, int32_t
        count);
grue_status grue_region_set_refill(grue_world *world, grue_id region, grue_time after);
grue_status grue_region_population(const grue_world *world, grue_id region, grue_id class_id,
        int32_t *count, int32_t *wanted);
bool grue_actor_is_present(const grue_world *world, grue_actor actor);
void grue_draw_defaults(grue_draw_def *def, size_t size);
grue_status grue_world_draw(const grue_world *world, const grue_draw_def *def);
grue_world *grue_context_world(const grue_context *context);
grue_actor grue_context_self(const grue_context *context);
void *grue_context_user(const grue_context *context);
grue_random *grue_context_random(grue_context *context);
const grue_event *grue_context_event(const grue_context *context);
void grue_context_evaluate(grue_context *context, const grue_expr *expr, grue_value *value);
bool grue_context_locate(grue_context *context, const grue_value *place, grue_vec3 *point);
grue_status grue_context_set(grue_context *context, grue_id variable, const grue_value *value);
grue_status grue_context_get(grue_context *context, grue_id variable, grue_value *value);
void *grue_context_scratch(grue_context *context, const void *key, size_t size);
grue_id grue_goal_id(const grue_context *context);
grue_time grue_goal_began(const grue_context *context);
const grue_value *grue_goal_args(const grue_context *context, int32_t *count);
grue_status grue_goal_push(grue_context *context, const grue_calls *calls, grue_queue_end end);
grue_status grue_goal_push_value(grue_context *context, const grue_value *goal, grue_queue_end end);
grue_status grue_goal_push_named(grue_context *context, const char *goal, const grue_value *args,
        int32_t arg_count, grue_queue_end end);
void grue_goal_clear(grue_context *context);
int32_t grue_goal_pending(const grue_context *context);
grue_result grue_goal_last(const grue_context *context);
void grue_goal_sleep(grue_context *context, grue_time until);
grue_result grue_goal_fail(grue_context *context, const char *reason);
grue_result grue_goal_error(grue_context *context, grue_source source, const char *reason);
void grue_goal_chose(grue_context *context, grue_source source, const char *option, double odds,
        double roll);
grue_time grue_world_time_of_day(const grue_world *world);
grue_status grue_world_set_time_of_day(grue_world *world, grue_time time);
grue_status grue_world_skip_to(grue_world *world, grue_time time);
grue_status grue_world_set_day_length(grue_world *world, grue_time length);
grue_status grue_actor_set_behaviour(grue_world *world, grue_actor actor, grue_id behaviour, bool
        on);
grue_status grue_actor_engage(grue_world *world, grue_actor actor, grue_actor target);
grue_status grue_actor_skill_delay(const grue_world *world, grue_actor actor, grue_id action,
        grue_time *left);
grue_status grue_actor_add_threat(grue_world *world, grue_actor actor, grue_actor who, double
        amount);
grue_status grue_actor_threat(const grue_world *world, grue_actor actor, grue_actor who, double
        *amount);
uint64_t grue_actor_loot(const grue_world *world, grue_actor actor, int32_t index);
const grue_grid *grue_world_grid(const grue_world *world);
grue_status grue_world_set_terrain(grue_world *world, int32_t x, int32_t y, grue_id terrain);
grue_status grue_world_set_door(grue_world *world, int32_t x, int32_t y, bool open);
grue_status grue_world_set_door_at(grue_world *world, grue_vec3 point, bool open);
grue_status grue_world_ask(grue_world *world, const grue_question *question, grue_answer *answer);
grue_vec3 grue_world_slide(grue_world *world, grue_vec3 from, grue_vec3 to, float radius);
grue_status grue_world_answer(grue_world *world, uint64_t ticket, const grue_answer *answer);
grue_status grue_move_report(grue_world *world, grue_actor actor, uint32_t id, grue_move_news news);
grue_status grue_actor_path(const grue_world *world, grue_actor actor, grue_vec3 *corners, int32_t
        capacity, int32_t *count);
void grue_recording_defaults(grue_recording_def *def, size_t size);
grue_status grue_world_begin_recording(grue_world *world, const grue_recording_def *def);
grue_status grue_world_recording_status(const grue_world *world);
grue_status grue_world_end_recording(grue_world *world);
void grue_replay_defaults(grue_replay_def *def, size_t size);
grue_status grue_replay_create(const grue_replay_def *def, grue_replay **replay);
void grue_replay_destroy(grue_replay *replay);
grue_status grue_replay_feed(grue_replay *replay, const void *bytes, size_t size);
void grue_replay_close(grue_replay *replay);
grue_status grue_replay_step(grue_replay *replay);
grue_world *grue_replay_world(const grue_replay *replay);
grue_status grue_replay_get(const grue_replay *replay, grue_replay_info *info, size_t size);
void grue_sound_defaults(grue_sound *sound, size_t size);
grue_status grue_world_make_sound(grue_world *world, const grue_sound *sound);
grue_status grue_world_make_sounds(grue_world *world, const grue_sound *sounds, int32_t count);
grue_status grue_world_recent_sound(const grue_world *world, int32_t index, grue_sound *sound,
        size_t size, grue_time *made);
void grue_cloud_defaults(grue_cloud *cloud, size_t size);
grue_status grue_cloud_create(grue_world *world, const grue_cloud *cloud, uint64_t *id);
grue_status grue_cloud_destroy(grue_world *world, uint64_t id);
grue_status grue_world_cloud(const grue_world *world, int32_t index, grue_cloud *cloud, size_t
        size);
grue_status grue_world_lamp(const grue_world *world, grue_id id, grue_lamp *lamp, size_t size);
grue_status grue_world_set_lamp(grue_world *world, grue_id id, bool lit);
grue_status grue_world_light(grue_world *world, grue_vec3 at, double *light);
grue_status grue_actor_scent(const grue_world *world, grue_actor actor, int32_t index, grue_scent
        *scent, size_t size);
grue_status grue_actor_set_sense(grue_world *world, grue_actor actor, grue_sense sense, bool on);
grue_status grue_actor_cone(const grue_world *world, grue_actor actor, int32_t index, grue_cone
        *cone, size_t size);
grue_status grue_actor_belief(const grue_world *world, grue_actor actor, int32_t index, grue_belief
        *belief, size_t size);
grue_status grue_actor_plant_belief(grue_world *world, grue_actor actor, grue_actor about, grue_vec3
        at);
grue_status grue_actor_forget(grue_world *world, grue_actor actor, grue_actor about);
grue_status grue_actor_visibility(grue_world *world, grue_actor actor, double *visibility);
grue_status grue_world_count_listeners(grue_world *world, const grue_sound *sound, int32_t *count);
grue_status grue_actor_awareness(const grue_world *world, grue_actor watcher, grue_actor actor,
        double *awareness);
grue_status grue_actor_watchers(const grue_world *world, grue_actor actor, grue_watcher *watchers,
        int32_t capacity, int32_t *count);
grue_status grue_actor_explain_sight(grue_world *world, grue_actor actor, grue_actor other,
        grue_view *view, size_t size);
grue_status grue_turn_begin(grue_world *world, grue_actor actor);
grue_status grue_turn_next(grue_world *world, grue_actor actor, int32_t budget, grue_plan *plan,
        size_t size);
grue_status grue_turn_rethink(grue_world *world, grue_actor actor, grue_actor blocker);
grue_status grue_turn_end(grue_world *world, grue_actor actor);
grue_status grue_turn_preview(grue_world *world, grue_actor actor, grue_plan *plan, size_t size);
grue_status grue_turn_reach(grue_world *world, grue_actor actor, grue_vec3 *places, int32_t
        capacity, int32_t *count);
grue_status grue_world_next_round(grue_world *world);
grue_id grue_pack_free_attack(const grue_pack *pack, grue_id creature);
grue_id grue_world_surface(const grue_world *world, grue_vec3 at);
grue_status grue_world_set_surface(grue_world *world, grue_vec3 at, grue_id surface);
grue_status grue_world_patch(grue_world *world, grue_vec3 at, const grue_vec3 **cells, int32_t
        *count);
bool grue_surface_reacts(const grue_world *world, grue_id surface, grue_id action);
grue_status grue_why_create(const grue_allocator *allocator, grue_why **why);
void grue_why_destroy(grue_why *why);
grue_status grue_why_watch(grue_why *why, grue_actor actor, bool on);
void grue_why_forget(grue_why *why);
grue_status grue_why_feed(grue_why *why, const grue_trace *trace, int32_t count);
grue_status grue_why_explain(grue_why *why, grue_world *world, grue_actor actor, const grue_why_line
        **lines, int32_t *count);
grue_status grue_why_not(grue_why *why, grue_world *world, grue_actor actor, const char *name, const
        grue_why_line **lines, int32_t *count);
grue_status grue_arena_register(grue_schema *schema);
void grue_arena_defaults(grue_arena_def *def, size_t size);
grue_status grue_arena_create(const grue_arena_def *def, grue_arena **arena);
void grue_arena_destroy(grue_arena *arena);
grue_status grue_arena_tick(grue_arena *arena);
grue_status grue_arena_step(grue_arena *arena, grue_time dt);
bool grue_arena_ended(const grue_arena *arena);
grue_time grue_arena_time(const grue_arena *arena);
grue_time grue_arena_next_time(const grue_arena *arena);
grue_time grue_arena_duration(const grue_arena *arena);
uint64_t grue_arena_seed(const grue_arena *arena);
grue_world *grue_arena_world(const grue_arena *arena);
uint64_t grue_arena_hash(const grue_arena *arena);
size_t grue_arena_size(const grue_arena *arena);
int32_t grue_arena_body_count(const grue_arena *arena);
grue_status grue_arena_body_get(const grue_arena *arena, int32_t index, grue_arena_body *body,
        size_t size);
int32_t grue_arena_body_of(const grue_arena *arena, grue_actor actor);
grue_status grue_arena_missile_get(const grue_arena *arena, int32_t index, grue_arena_missile
        *missile, size_t size);
const grue_arena_record *grue_arena_records(const grue_arena *arena, int32_t *count);
const grue_arena_record_field *grue_arena_record_get(const grue_arena_record *record, const char
        *key);
char *grue_arena_record_format(const grue_arena_record *record, char *text, size_t size);
int32_t grue_arena_check_count(const grue_arena *arena);
grue_status grue_arena_check_get(const grue_arena *arena, int32_t index, grue_arena_check *check,
        size_t size);
grue_status grue_arena_walk(grue_arena *arena, grue_actor actor, grue_vec3 direction);
grue_status grue_arena_set_stance(grue_arena *arena, grue_actor actor, grue_id stance);
grue_status grue_arena_use(grue_arena *arena, grue_actor actor, grue_id action, grue_actor aim,
        grue_vec3 point);
grue_status grue_arena_teleport(grue_arena *arena, grue_actor actor, grue_vec3 to);
grue_status grue_arena_go(grue_arena *arena, grue_actor actor, grue_vec3 to);
void grue_arena_input_defaults(grue_arena_input *input, size_t size);
grue_status grue_arena_apply(grue_arena *arena, const grue_arena_input *input);
grue_status grue_arena_stance_get(const grue_pack *pack, grue_id id, grue_arena_stance *stance,
        size_t size);
int32_t grue_arena_round(const grue_arena *arena);
grue_status grue_arena_await_players(grue_arena *arena, bool await);
grue_actor grue_arena_awaited(const grue_arena *arena);
grue_status grue_arena_end_turn(grue_arena *arena);
grue_status grue_arena_save(const grue_arena *arena, grue_buffer *save);
grue_status grue_arena_load(grue_arena *arena, const void *save, size_t size, grue_notes **notes);
grue_status grue_arena_reload(grue_arena *arena, const grue_pack *pack, grue_notes **notes);
grue_status grue_arena_take_snapshot(const grue_arena *arena, grue_arena_snapshot **snapshot);
grue_status grue_arena_restore(grue_arena *arena, const grue_arena_snapshot *snapshot);
size_t grue_arena_snapshot_size(const grue_arena_snapshot *snapshot);
void grue_arena_snapshot_destroy(grue_arena_snapshot *snapshot);
grue_status grue_pack_measure(const grue_pack *pack, int32_t index, grue_measure_info *measure,
        size_t size);
bool grue_measure_matches(const grue_pack *pack, int32_t index, const grue_arena_record *record);
grue_status grue_detour_register(grue_schema *schema);
void grue_detour_defaults(grue_detour_def *def, size_t size);
grue_status grue_detour_create(const grue_detour_def *def, grue_detour **detour);
void grue_detour_destroy(grue_detour *detour);
grue_space grue_detour_space(grue_detour *detour);
grue_status grue_detour_ask(grue_detour *detour, const grue_question *question, grue_answer
        *answer);
grue_status grue_formats_register(grue_schema *schema);
void grue_scen_defaults(grue_scen_def *def, size_t size);
grue_status grue_scen_read(const grue_scen_def *def, grue_scen *scen, size_t size);
void grue_scen_free(grue_scen *scen);
void grue_import_defaults(grue_import_def *def, size_t size);
grue_status grue_import_run(const grue_import_def *def, grue_import **import);
void grue_import_destroy(grue_import *import);
const grue_import_file *grue_import_file_get(const grue_import *import, int32_t index);
const grue_diagnostic *grue_import_diagnostic(const grue_import *import, int32_t index);
const grue_import_counts *grue_import_summary(const grue_import *import);
grue_status grue_lua_register(grue_schema *schema);
"""
