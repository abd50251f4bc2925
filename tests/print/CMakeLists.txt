add_test_program(print_tests live_svg_test.cpp page_test.cpp pdf_test.cpp)
